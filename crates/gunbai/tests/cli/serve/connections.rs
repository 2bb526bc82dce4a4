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
