//! Slow and idle clients, and more of them than the server can hold.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Instant;

use serde_json::json;

use super::harness::{Draw, Server};

fn send(server: &Server, request: &str) -> TcpStream {
    let mut stream = server.connect();
    stream.write_all(request.as_bytes()).unwrap();
    stream
}

/// All that comes before the server closes the connection.
fn last_words(mut stream: TcpStream) -> String {
    let mut words = String::new();
    stream.read_to_string(&mut words).unwrap();
    words
}

#[test]
fn slow_and_idle_connections_are_closed_but_a_long_poll_is_not() {
    let draw = Draw::create(json!({"title": "Slow"}));
    let (server, aoi, start) = (&draw.server, draw.seated("Aoi", 1), Instant::now());
    let seat = draw.path(&format!("/seats/{}", aoi.commitment));
    let poll =
        send(server, &format!("GET {seat}?after=open HTTP/1.1\r\nConnection: close\r\n\r\n"));
    let silent = send(server, "");
    let half_a_head = send(server, "GET / HTTP/1.1\r\nHo");
    let idle = send(server, &format!("GET {seat} HTTP/1.1\r\n\r\n"));
    let half_a_body =
        format!("POST {} HTTP/1.1\r\nContent-Length: 9\r\n\r\n{{", draw.path("/seats"));
    let half_a_body = send(server, &half_a_body);

    assert_eq!([silent, half_a_head].map(last_words), ["", ""]);
    assert!(last_words(idle).starts_with("HTTP/1.1 200"));
    assert!(last_words(half_a_body).contains("too_slow"));
    assert!(start.elapsed().as_secs() >= 15);
    draw.lock().ok();
    assert!(last_words(poll).starts_with("HTTP/1.1 200"));
}

#[test]
fn an_endless_head_or_a_vast_body_is_refused_at_once() {
    let draw = Draw::create(json!({"title": "Head"}));
    let head = format!("GET / HTTP/1.1\r\nCookie: {}", "a".repeat(64 * 1024));
    let mut status = [0; 12];
    send(&draw.server, &head).read_exact(&mut status).unwrap();
    assert_eq!(&status, b"HTTP/1.1 431");
    // One that arrives whole in a single read is held to the same limit.
    let whole = format!("GET / HTTP/1.1\r\nCookie: {}\r\n\r\n", "a".repeat(66_000));
    send(&draw.server, &whole).read_exact(&mut status).unwrap();
    assert_eq!(&status, b"HTTP/1.1 431");
    let vast =
        format!("POST {} HTTP/1.1\r\nContent-Length: 999999999\r\n\r\n", draw.path("/seats"));
    send(&draw.server, &vast).read_exact(&mut status).unwrap();
    assert_eq!(&status, b"HTTP/1.1 413");
}

#[cfg(unix)]
#[test]
fn the_server_raises_its_limit_and_when_full_makes_way_for_the_host() {
    let command = |data: &_| Server::command_after("ulimit -n 128; ulimit -Sn 32", data);
    let draw = Draw::create_with(command, json!({"title": "Full"}));
    assert!(draw.server.banner.contains("It can hold 64 phones at once."));
    let aoi = draw.seated("Aoi", 1);
    let seat = draw.path(&format!("/seats/{}", aoi.commitment));
    let poll = format!("GET {seat}?after=open HTTP/1.1\r\nConnection: close\r\n\r\n");
    let polls: Vec<_> = (0..200).map(|_| send(&draw.server, &poll)).collect();

    assert_eq!(draw.as_host("GET", "/screen").ok()["crowded_at"], 64);
    draw.lock().ok();
    assert_eq!(draw.open(&aoi).ok()["phase"], "done");
    let replies = polls.into_iter().map(|mut stream| {
        let mut reply = String::new();
        // One that is sent off before its request is read gets a reset.
        _ = stream.read_to_string(&mut reply);
        reply
    });
    let replies: Vec<_> = replies.collect();
    assert!(
        replies.iter().any(|reply| reply.starts_with("HTTP/1.1 503") && reply.contains("crowded"))
    );
    assert!(replies.iter().filter(|reply| reply.contains("proof")).count() >= 32);
}

#[cfg(target_os = "linux")]
#[test]
fn the_server_outlives_the_system_running_out_of_files() {
    let draw = Draw::create(json!({"title": "Out of files"}));
    draw.server.limit(rlimit::Resource::NOFILE, 40);
    let idle: Vec<_> = (0..100).map(|_| draw.server.connect()).collect();
    let aoi = draw.player("Aoi", 1);
    assert!((0..10).any(|_| draw.acknowledges("/seats", aoi.seat())));
    drop(idle);
    assert_eq!(draw.get("").ok()["seat_count"], 1);
}

#[test]
fn requests_sent_ahead_are_answered_in_order_around_long_polls_and_a_large_reply() {
    let invite: Vec<_> = (0..20_000).map(|at| format!("{at:0200}")).collect();
    let draw = Draw::create(json!({"title": "Ahead", "invite": invite}));
    let token = draw.created["host_token"].as_str().unwrap();
    let player = draw.holder(&draw.codes()[0], &invite[0], 1);
    draw.join(&player).ok();
    let seat = draw.path(&format!("/seats/{}", player.commitment));
    let requests = [
        format!(
            "GET {} HTTP/1.1\r\nAuthorization: Bearer {token}\r\n\r\n",
            draw.path("/invitations")
        ),
        format!("GET {seat}?after=open&wait=1 HTTP/1.1\r\n\r\n"),
        "POST /api/nowhere HTTP/1.1\r\nContent-Length: 2\r\n\r\n{}".into(),
        "GET /api/ping HTTP/1.1\r\n\r\n".into(),
        format!("GET {seat}?after=open&wait=1 HTTP/1.0\r\n\r\n"),
    ]
    .concat();
    // Wherever the bytes are cut, and however late the replies are read.
    for cut in [0, 30, requests.len() / 2, requests.len() - 60, requests.len() - 3] {
        let mut stream = send(&draw.server, &requests[..cut]);
        std::thread::sleep(std::time::Duration::from_millis(100));
        stream.write_all(&requests.as_bytes()[cut..]).unwrap();
        let words = last_words(stream);
        let replies: Vec<_> = words.split("HTTP/1.").skip(1).collect();
        let starts: Vec<_> = replies.iter().map(|reply| &reply[..5]).collect();
        assert_eq!(starts, ["1 200", "1 200", "1 404", "1 200", "0 200"]);
        assert!(replies[0].len() > 4_000_000 && replies.iter().all(|reply| reply.ends_with('}')));
        assert!(replies[1].contains("no-store") && replies[4].contains(r#""phase":"open""#));
    }
}

#[cfg(unix)]
#[test]
fn asked_to_stop_it_answers_every_waiting_phone_and_exits() {
    for signal in ["TERM", "INT"] {
        let mut draw = Draw::create(json!({"title": "Stop"}));
        let seat = draw.path(&format!("/seats/{}", draw.seated("Aoi", 1).commitment));
        // The first reply shows that the server has the poll behind it.
        let requests =
            format!("GET /api/ping HTTP/1.1\r\n\r\nGET {seat}?after=open HTTP/1.1\r\n\r\n");
        let mut polls: Vec<_> = (0..20).map(|_| send(&draw.server, &requests)).collect();
        polls.iter_mut().for_each(|poll| poll.read_exact(&mut [0]).unwrap());
        let _idle = draw.server.connect();
        assert_eq!(draw.server.stop(signal), Some(0));
        assert!(
            polls.into_iter().map(last_words).all(|words| words.contains(r#""error":"stopping""#))
        );
        draw.restart();
        assert_eq!(draw.get("").ok()["seat_count"], 1);
    }
}

#[test]
fn gzip_is_negotiated_by_its_weight() {
    let draw = Draw::create(json!({"title": "Gzip"}));
    for (accepted, is_gzip) in [
        ("gzip;q=1.0", true),
        ("br;q=1.0, gzip;q=0.8, *;q=0.1", true),
        ("*", true),
        ("gzip;q=0, *", false),
        ("br, identity", false),
    ] {
        let mut stream =
            send(&draw.server, &format!("GET / HTTP/1.1\r\nAccept-Encoding: {accepted}\r\n\r\n"));
        let mut reply = Vec::new();
        stream.read_to_end(&mut reply).unwrap();
        assert_eq!(
            String::from_utf8_lossy(&reply).contains("content-encoding: gzip"),
            is_gzip,
            "{accepted}"
        );
    }
}

/// Otherwise Caddy could send a request down a connection that the server is just closing.
#[test]
fn the_manuals_caddy_lets_go_of_an_idle_connection_before_the_server_does() {
    let setting = include_str!("../../../../../docs/server.md").split("keepalive ").nth(1).unwrap();
    assert!(setting.split('s').next().unwrap().parse::<u32>().unwrap() < 15);
}
