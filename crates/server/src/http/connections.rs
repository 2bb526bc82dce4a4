//! Accepting connections, and bounding how many are held and for how long.
//!
//! No limit is by address, since a whole venue shares one. When the server is full, its oldest
//! connection makes way. Turning the newest away would keep the host from ever locking the draw,
//! while a phone that is sent off just asks again.

use std::io::{self, ErrorKind};
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::{Method, Request};
use axum::response::IntoResponse;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Notify, OwnedSemaphorePermit, Semaphore};
use tokio::time::{sleep, timeout};
use tokio_io_timeout::TimeoutWriter;

use super::reply::add_common_headers;
use crate::complaints::Complaints;
use crate::refusal::Refusal;

/// For the next request's head, for its body, and for a client to read on in a reply.
pub const PATIENCE: Duration = Duration::from_secs(15);
/// Room for the cookies of other sites on the same host name.
const MAX_HEAD_BYTES: usize = 64 * 1024;
/// How many connections may be making way at once, and how long each has to finish a reply.
const LEAVING: usize = 32;
const LEAVING_TIME: Duration = Duration::from_millis(250);
const ACCEPT_RETRY: Duration = Duration::from_millis(5);

struct Door {
    routes: TowerToHyperService<Router>,
    /// Wakes its waiters in the order in which they came.
    make_way: Notify,
}

pub async fn serve(listener: TcpListener, router: Router, capacity: usize) -> io::Result<()> {
    let door = Arc::new(Door { routes: TowerToHyperService::new(router), make_way: Notify::new() });
    let slots = capacity.saturating_add(LEAVING).min(Semaphore::MAX_PERMITS);
    let (slots, mut complaints) = (Arc::new(Semaphore::new(slots)), Complaints::default());
    loop {
        let slot = slots.clone().acquire_owned().await.map_err(io::Error::other)?;
        match listener.accept().await {
            Ok((stream, _)) => {
                if slots.available_permits() < LEAVING {
                    complaints.log(format_args!("all {capacity} connections are in use"));
                    door.make_way.notify_one();
                }
                tokio::spawn(attend(door.clone(), stream, slot));
            }
            Err(error) if is_the_clients(&error) => {}
            // The system is out of files or memory before the server is out of slots.
            Err(error) => {
                complaints.log(format_args!("cannot accept a connection: {error}"));
                door.make_way.notify_one();
                sleep(ACCEPT_RETRY).await;
            }
        }
    }
}

fn is_the_clients(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::ConnectionAborted | ErrorKind::ConnectionReset)
}

async fn attend(door: Arc<Door>, stream: TcpStream, _slot: OwnedSemaphorePermit) {
    let leave = Notify::new();
    let answer = |request: Request<Incoming>| {
        let is_read = request.method() == Method::GET;
        let (response, leave) = (door.routes.call(request), &leave);
        async move {
            let response = tokio::select! {
                biased;
                response = response => response,
                () = leave.notified(), if is_read => Ok(Refusal::Crowded.into_response()),
            };
            response.map(add_common_headers)
        }
    };
    let mut stream = TimeoutWriter::new(stream);
    stream.set_timeout(Some(PATIENCE));
    let stream = pin!(stream);
    let mut connection = pin!(
        http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(PATIENCE)
            .max_buf_size(MAX_HEAD_BYTES)
            .serve_connection(TokioIo::new(stream), service_fn(answer))
    );
    let mut asked_to_leave = pin!(door.make_way.notified());
    // A connection that fails is its client's trouble alone.
    tokio::select! {
        biased;
        // Ending makes way too. A request left untaken would pass down the line to the newest.
        _ = &mut connection => {
            asked_to_leave.enable();
        }
        () = &mut asked_to_leave => {
            connection.as_mut().graceful_shutdown();
            leave.notify_one();
            _ = timeout(LEAVING_TIME, connection).await;
        }
    }
}
