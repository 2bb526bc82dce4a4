use std::time::Duration;

use gunbai_evening::wire::{NewList, PeopleQuery, Role};
use rusqlite::Connection;
use serde_json::{Value, from_value, json};
use tempfile::{TempDir, tempdir};
use tokio::time::{Instant, sleep, timeout};

use super::*;
use crate::storage::Folder;

async fn hall(folder: &TempDir) -> Arc<Hall> {
    let store = Store::start(Folder::open(folder.path(), None).unwrap());
    Hall::resume(store, Beacon::new(Vec::new()), 1000).await.unwrap()
}

async fn create(hall: &Arc<Hall>, invite: Value) -> Draw {
    hall.create(from_value(json!({"title": "Draw", "invite": invite})).unwrap(), None)
        .await
        .unwrap()
}

async fn people(draw: &Draw) -> usize {
    let count =
        draw.read(|round| Ok(round.series.people_list(&PeopleQuery::default(), Role::Desk).found));
    count.await.unwrap()
}

#[tokio::test]
async fn a_long_poll_answers_after_25_seconds_or_as_few_as_asked() {
    let folder = tempdir().unwrap();
    let draw = create(&hall(&folder).await, json!([])).await;
    tokio::time::pause();
    let start = Instant::now();
    for (asked, elapsed) in [(None, 25), (Some(5), 30), (Some(u64::MAX), 55)] {
        draw.wait_while(Audience::Seats, asked, |_| true).await.unwrap();
        assert_eq!(start.elapsed().as_secs(), elapsed);
    }
}

#[tokio::test]
async fn idle_draws_leave_memory_and_come_back_whole() {
    let folder = tempdir().unwrap();
    let hall = hall(&folder).await;
    let (idle, in_use) = (create(&hall, json!(["Aoi"])).await.id, create(&hall, json!([])).await);
    for _ in 0..KEPT_SERIES {
        create(&hall, json!([])).await;
    }
    assert!(!hall.memory.lock().series.contains_key(&idle));
    assert_eq!(people(&hall.draw(idle).await.unwrap()).await, 1);
    assert!(Arc::ptr_eq(&in_use.series, &hall.draw(in_use.id).await.unwrap().series));
}

#[tokio::test]
async fn a_long_write_that_fails_part_of_the_way_leaves_nothing_and_can_be_repeated() {
    let folder = tempdir().unwrap();
    let hall = hall(&folder).await;
    let draw @ Draw { id, .. } = create(&hall, json!(["Aoi"])).await;
    let add = |count| {
        let names = from_value((0..count).map(|at| format!("{at:0200}")).collect()).unwrap();
        let list = NewList { names, ..NewList::default() };
        draw.change(move |evening| evening.add_new_people(id, list))
    };
    let limit = |pages: u32| {
        hall.store.database.read(move |sql| sql.pragma_update(None, "max_page_count", pages))
    };
    limit(200).await.unwrap();
    assert!(matches!(add(6_000).await, Err(Refusal::Storage)));
    assert_eq!(people(&draw).await, 1);
    limit(u32::MAX).await.unwrap();
    add(5_000).await.unwrap();
    // A panic has the series loaded again, as a failed write does.
    assert!(draw.change::<()>(|_| panic!("on purpose")).await.is_err());
    assert_eq!(people(&draw).await, 5_001);
}

#[tokio::test]
async fn a_backup_delays_the_erasing_of_names_but_not_the_server() {
    let folder = tempdir().unwrap();
    let hall = hall(&folder).await;
    let draw @ Draw { id, .. } = create(&hall, json!(["Aoi"])).await;
    let backup = Connection::open(folder.path().join("gunbai.sqlite")).unwrap();
    backup.execute_batch("BEGIN; SELECT count(*) FROM rounds;").unwrap();
    draw.change(move |evening| evening.execute(id, Command::Delete { with_later: false }))
        .await
        .unwrap();
    assert!(hall.store.erase().await.is_err());
    backup.execute_batch("COMMIT").unwrap();
    let erased = async {
        while folder.path().join("gunbai.sqlite-wal").metadata().unwrap().len() > 0 {
            sleep(Duration::from_millis(50)).await;
        }
    };
    timeout(Duration::from_secs(30), erased).await.unwrap();
}
