use gunbai_draw::{Digest, Hands, Mode};
use tokio::time::Instant;

use super::loading::KEPT_SERIES;
use super::seating::MAX_SEATS;
use super::*;
use crate::secret::{Secret, random_bytes};
use crate::wire::{SeatView, Seating};

async fn hall(folder: &tempfile::TempDir) -> Arc<Hall> {
    let database = Database::start(crate::storage::open(folder.path()).unwrap());
    Hall::resume(database, Beacon::new(Vec::new())).await.unwrap()
}

fn new_seat() -> Entrant {
    Entrant {
        opening: None,
        terms: None,
        name: "Aoi".parse().unwrap(),
        commitment: random_bytes().into(),
        pass: None,
    }
}

async fn draw_with_one_seat(hall: &Arc<Hall>) -> (LiveDraw, Digest) {
    let (id, title) = (random_bytes().into(), "Draw".parse().unwrap());
    let terms =
        gunbai_draw::Terms::new(id, title, Hands::INFINITE, Mode::Spin, 15, vec![]).unwrap();
    let plan = Plan {
        terms: Terms::Format1(terms),
        page_rolls: false,
        seating: Seating::Thrown,
        absence: Default::default(),
        reveal: Default::default(),
        only: None,
    };
    let draw = hall.create(plan, Secret::random().hash(), Start::default()).await.unwrap();
    let seat = new_seat();
    let commitment = seat.commitment;
    hall.join(draw.clone(), seat).await.unwrap();
    (draw, commitment)
}

#[tokio::test(start_paused = true)]
async fn a_long_poll_answers_after_25_seconds_or_as_few_as_asked() {
    let folder = tempfile::tempdir().unwrap();
    let (draw, commitment) = draw_with_one_seat(&hall(&folder).await).await;
    let start = Instant::now();
    for (asked, elapsed) in [(None, 25), (Some(5), 30), (Some(u64::MAX), 55)] {
        let view = draw.seat(commitment, false, Some(crate::wire::SeatPhase::Open), asked).await;
        assert!(matches!(view, Ok(SeatView::Open { wait: 5, .. })));
        assert_eq!(start.elapsed().as_secs(), elapsed);
    }
}

#[tokio::test]
async fn idle_draws_leave_memory_and_come_back_whole() {
    let folder = tempfile::tempdir().unwrap();
    let hall = hall(&folder).await;
    let idle = draw_with_one_seat(&hall).await.0.record.terms.id();
    let (in_use, _) = draw_with_one_seat(&hall).await;
    for _ in 0..KEPT_SERIES {
        draw_with_one_seat(&hall).await;
    }
    assert!(hall.in_memory(idle).is_none());
    assert_eq!(hall.draw(idle).await.unwrap().read(|round| round.seats().len()).unwrap(), 1);
    assert!(Arc::ptr_eq(&in_use.series, &hall.draw(in_use.id()).await.unwrap().series));
}

#[tokio::test]
async fn a_data_folder_of_schema_1_gives_its_transcript() {
    let folder = tempfile::tempdir().unwrap();
    let stored = Connection::open(folder.path().join("gunbai.sqlite")).unwrap();
    stored.execute_batch(include_str!("../storage/schema-1.sql")).unwrap();
    stored.execute_batch(include_str!("../storage/sample-1.sql")).unwrap();
    let hall = hall(&folder).await;
    let draw = hall.draw(hall.find("12345678".into()).await.unwrap()).await.unwrap();
    let file = draw.read(|round| round.outcome().unwrap().file()).unwrap();
    let json = file.packed().await.plain;
    let transcript = gunbai_draw::Transcript::verify(str::from_utf8(&json).unwrap()).unwrap();
    assert_eq!(transcript.roster_hash().fingerprint(), "1059 5774 3c3d 397c 303c 3eb0 2bc7 5101");
    assert_eq!(transcript.unopened(), 2);
}

#[tokio::test]
async fn a_full_draw_refuses_the_next_seat() {
    let folder = tempfile::tempdir().unwrap();
    let hall = hall(&folder).await;
    let (draw, _) = draw_with_one_seat(&hall).await;
    let fill = |sql: &Connection| Ok(sql.execute("UPDATE seats SET arrival = ?", [MAX_SEATS - 1])?);
    hall.database.write(fill, drop).await.unwrap();
    let refused = hall.join(draw, new_seat()).await;
    assert!(matches!(refused, Err(Refusal::DrawFull)));
}

#[tokio::test]
async fn a_request_that_outlives_its_draw_cannot_reach_the_next_one() {
    let folder = tempfile::tempdir().unwrap();
    let hall = hall(&folder).await;
    let (deleted, _) = draw_with_one_seat(&hall).await;
    hall.delete(deleted.clone(), false).await.unwrap();
    draw_with_one_seat(&hall).await;
    assert!(matches!(hall.join(deleted, new_seat()).await, Err(Refusal::NoSuchDraw)));
}

#[tokio::test]
async fn a_backup_delays_the_erasing_of_names_but_not_the_server() {
    let folder = tempfile::tempdir().unwrap();
    let hall = hall(&folder).await;
    let (draw, _) = draw_with_one_seat(&hall).await;
    let backup = Connection::open(folder.path().join("gunbai.sqlite")).unwrap();
    backup.execute_batch("BEGIN; SELECT count(*) FROM seats;").unwrap();
    hall.delete(draw, false).await.unwrap();
    let log_is_empty = || folder.path().join("gunbai.sqlite-wal").metadata().unwrap().len() == 0;
    assert!(!log_is_empty());
    backup.execute_batch("COMMIT").unwrap();
    let erased = async {
        while !log_is_empty() {
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
    };
    tokio::time::timeout(Duration::from_secs(30), erased).await.unwrap();
}
