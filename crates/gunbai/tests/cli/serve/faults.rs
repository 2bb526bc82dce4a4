//! Crashes and failing disks.

use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use serde_json::json;

use super::harness::{Draw, Player};

#[test]
fn a_crash_in_any_phase_loses_nothing_and_renews_the_window() {
    let mut draw = Draw::create(json!({"title": "Crashes", "opening_seconds": 5}));
    draw.crash_and_restart();
    let (aoi, asleep) = (draw.seated("Aoi", 1), draw.seated("Asleep", 2));
    draw.crash_and_restart();
    draw.lock().ok();
    let locked = draw.poll(&aoi, "open").ok();
    draw.open(&aoi).ok();
    thread::sleep(Duration::from_secs(2));

    let restarted = Instant::now();
    draw.crash_and_restart();
    assert_eq!(draw.poll(&aoi, "open").ok(), locked);
    let result = draw.poll(&asleep, "locked").ok();
    assert!(restarted.elapsed() >= Duration::from_secs(5));
    assert_eq!((&result["phase"], &result["opened"]), (&json!("done"), &json!(false)));

    let transcript = draw.get("/transcript").bytes;
    draw.crash_and_restart();
    draw.open(&asleep).refused(409, "opening_ended");
    assert!(draw.get("/transcript").bytes == transcript);
    assert_eq!(draw.verified()["unopened_count"], 1);
}

pub fn joins(draw: &Draw, player: &Player) -> bool {
    draw.acknowledges("/seats", player.seat())
}

pub fn opens(draw: &Draw, player: &Player) -> bool {
    draw.acknowledges(&format!("/seats/{}/opening", player.commitment), player.opened())
}

/// Sends from eight threads, kills the server in the thick of it, and gives those acknowledged.
pub fn crash_amid<'a>(
    draw: &mut Draw,
    players: &'a [Player],
    is_acknowledged: impl Fn(&Draw, &Player) -> bool + Sync,
) -> Vec<&'a Player> {
    let acknowledged = Mutex::new(Vec::new());
    let send = |lane: &'a [Player]| {
        for player in lane {
            if !is_acknowledged(draw, player) {
                return;
            }
            let mut acknowledged = acknowledged.lock().unwrap();
            acknowledged.push(player);
            if acknowledged.len() == players.len() / 2 {
                draw.server.kill();
            }
        }
    };
    thread::scope(|scope| {
        players.chunks(players.len() / 8).for_each(|lane| drop(scope.spawn(|| send(lane))));
    });
    draw.crash_and_restart();
    acknowledged.into_inner().unwrap()
}

#[test]
fn a_crash_amid_writes_keeps_every_one_that_was_acknowledged() {
    let mut draw = Draw::create(json!({"title": "Amid", "opening_seconds": 5}));
    let players: Vec<_> = (0..400).map(|hand| draw.player("Aoi", hand)).collect();
    let joined = crash_amid(&mut draw, &players, joins);
    assert!(joined.len() < players.len());
    joined.iter().for_each(|player| drop(draw.poll(player, "locked").ok()));
    players.iter().for_each(|player| drop(draw.join(player).ok()));

    draw.lock().ok();
    for player in crash_amid(&mut draw, &players, opens) {
        assert_eq!(draw.poll(player, "locked").ok()["opened"], true);
    }
    assert_eq!(draw.verified()["seat_count"], players.len());
}

#[test]
fn a_crash_amid_throws_keeps_the_hand_of_every_one_that_was_acknowledged() {
    let mut draw = Draw::create(json!({"title": "Amid", "source": {"kind": "dice"}}));
    let players: Vec<_> = (0..400).map(|hand| draw.player("Aoi", hand)).collect();
    let joined = crash_amid(&mut draw, &players, joins);
    draw.lock().ok();
    draw.roll(super::dice::ROLL).ok();
    let seats = draw.get("/transcript").ok()["seats"].take();
    for player in joined {
        let seat = draw.poll(player, "locked").ok()["seat"].as_u64().unwrap() as usize;
        assert_eq!(seats[seat]["hand"], player.opened()["hand"]);
    }
}

/// A limit on the size of files stands in for the disk: at 0 every write fails, as on a read-only
/// disk, and a little above the log's size, writes fail part of the way.
#[cfg(target_os = "linux")]
#[test]
fn a_failing_disk_acknowledges_nothing_and_costs_no_opening() {
    use rlimit::{INFINITY, Resource};

    let mut draw = Draw::create(json!({"title": "Disk", "opening_seconds": 5}));
    let log = std::fs::metadata(draw.data.path().join("gunbai.sqlite-wal")).unwrap().len();
    draw.server.limit(Resource::FSIZE, log + 100_000);
    let players = (0..100).map(|hand| draw.player("Aoi", hand));
    let seated: Vec<_> = players.take_while(|player| draw.join(player).status == 200).collect();
    assert!((1..100).contains(&seated.len()));

    draw.server.limit(Resource::FSIZE, 0);
    draw.join(&draw.player("Ben", 1)).refused(503, "storage");
    draw.lock().refused(503, "storage");
    let view = draw.get("").ok();
    assert_eq!((&view["phase"], &view["seat_count"]), (&json!("open"), &json!(seated.len())));

    draw.server.limit(Resource::FSIZE, INFINITY);
    draw.lock().ok();
    draw.server.limit(Resource::FSIZE, 0);
    let locked = Instant::now();
    while locked.elapsed() < Duration::from_secs(6) {
        draw.open(&seated[0]).refused(503, "storage");
        thread::sleep(Duration::from_millis(500));
    }
    draw.server.limit(Resource::FSIZE, INFINITY);
    thread::sleep(Duration::from_millis(1500));
    seated.iter().for_each(|player| drop(draw.open(player).ok()));
    draw.crash_and_restart();
    let verified = draw.verified();
    assert_eq!(
        (&verified["seat_count"], &verified["unopened_count"]),
        (&json!(seated.len()), &json!(0))
    );
}
