//! An event's own pictures and music.

use serde_json::{Value, json};

use super::harness::{Draw, KEY, Reply};

pub const JPEG: &[u8] = b"\xff\xd8\xff\xe0 a picture to be found nowhere else";

fn gala() -> Draw {
    Draw::create(json!({"title": "Gala", "prizes": [{"count": 1, "label": "Caek"}]}))
}

pub fn upload(draw: &Draw, purpose: &str, bytes: &[u8]) -> Reply {
    let token = draw.created["host_token"].as_str().unwrap();
    draw.server.upload(&draw.path(&format!("/media/{purpose}")), token, bytes)
}

pub fn look(draw: &Draw) -> Value {
    draw.as_host("GET", "/screen").ok()["look"].take()
}

pub fn fetch(draw: &Draw, id: &Value) -> Reply {
    draw.get(&format!("/media/{}", id.as_str().unwrap()))
}

#[test]
fn a_picture_is_kept_outside_the_terms_and_is_served_so_that_it_cannot_run() {
    let mut draw = gala();
    let photo = [JPEG, &vec![7; 10 << 20]].concat();
    draw.server.upload(&draw.path("/media/0"), "guest", JPEG).refused(401, "wrong_token");
    upload(&draw, "0", &photo).ok();
    upload(&draw, "music", b"ID3\x04 a tune").ok();
    draw.host_patches("/look", json!({"theme": "light"})).ok();
    assert_eq!(draw.get("").ok()["terms"], draw.created["terms"]);

    draw.host_patches("", json!({"prizes": [{"count": 1, "label": "Cake"}]})).ok();
    let before = look(&draw);
    draw.crash_and_restart();
    assert_eq!((look(&draw), &before["theme"]), (before.clone(), &json!("light")));
    let reply = fetch(&draw, &before["pictures"]["0"]);
    assert!(reply.bytes == photo);
    for (name, value) in [
        ("content-type", "image/jpeg"),
        ("x-content-type-options", "nosniff"),
        ("content-disposition", "attachment"),
        ("content-security-policy", "default-src 'none'; sandbox"),
    ] {
        assert_eq!(reply.headers[name], value);
    }
    draw.as_host("DELETE", "/media/music").ok();
    fetch(&draw, &before["music"]).refused(404, "no_such_file");
}

#[test]
fn only_pictures_and_music_are_taken() {
    let draw = gala();
    for text in
        ["<!doctype html><script></script>", "<svg xmlns='http://www.w3.org/2000/svg'/>", ""]
    {
        upload(&draw, "logo", text.as_bytes()).refused(400, "not_a_picture");
    }
    upload(&draw, "music", JPEG).refused(400, "not_music");
    upload(&draw, "1", JPEG).refused(404, "no_such_file");
    assert_eq!(look(&draw)["logo"], Value::Null);
}

#[test]
fn a_copy_of_the_look_is_its_own_and_files_leave_the_disk_with_their_draw() {
    let draw = gala();
    upload(&draw, "logo", JPEG).ok();
    let request = json!({"title": "Trial", "rehearsal": true, "look_of": draw.created["id"]});
    let created = draw.server.call("POST", "/api/draws", KEY, &request).ok();
    let rehearsal = Draw::of(draw.server.clone(), created, draw.data.clone());
    assert_eq!(rehearsal.get("").ok()["rehearsal"], true);
    assert_eq!(fetch(&rehearsal, &look(&rehearsal)["logo"]).bytes, JPEG);
    rehearsal.as_host("DELETE", "/media/logo").ok();
    assert_eq!(fetch(&draw, &look(&draw)["logo"]).bytes, JPEG);

    draw.as_host("DELETE", "").ok();
    assert!(!draw.disk_has(JPEG));
}
