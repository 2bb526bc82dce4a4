//! The requests of one connection.
//!
//! hyper keeps some 16 kB for each connection that it serves, and a phone's is nearly always idle or
//! in a long poll. So hyper has the stream only while bytes move, and a wait costs only its future.

use std::convert::Infallible;
use std::future::poll_fn;
use std::io::{self, IoSlice};
use std::pin::{Pin, pin};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock};
use std::task::{Context, Poll};
use std::time::Duration;

use axum::Router;
use axum::body::{Bytes, HttpBody};
use axum::http::{Method, Request, Version, header};
use axum::response::{IntoResponse, Response};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_io_timeout::TimeoutWriter;

use super::reply::add_common_headers;
use crate::refusal::Refusal;

/// For the next request's head, for its body, and for a client to read on in a reply.
pub const PATIENCE: Duration = Duration::from_secs(15);
/// Room for the cookies of other sites on the same host name.
const MAX_HEAD_BYTES: usize = 64 * 1024;

pub type Routes = TowerToHyperService<Router>;

/// Among a write's extensions: whether it comes from the server's own machine.
#[derive(Clone, Copy)]
pub struct IsLocal(pub bool);

/// Why a connection must end. It wakes nobody: whoever sets it polls the conversation next.
pub type Dismissal = OnceLock<fn() -> Refusal>;

/// A long poll that hyper has let go of.
struct Parked {
    reply: Pin<Box<dyn Future<Output = Response> + Send>>,
    /// hyper writes a reply only to a request that it has read, so it is given this one.
    stand_in: &'static [u8],
}

/// Why hyper can let go of the stream.
enum Rest {
    Idle,
    Waiting(Parked),
}

pub async fn converse(
    routes: &Routes,
    stream: TcpStream,
    is_local: IsLocal,
    dismissal: &Dismissal,
) {
    let mut stream = TimeoutWriter::new(stream);
    stream.set_timeout(Some(PATIENCE));
    let (mut stream, mut unread, mut rest) = (pin!(stream), Bytes::new(), Rest::Idle);
    loop {
        let mut byte = [0];
        let mut due = None;
        match rest {
            Rest::Idle if !unread.is_empty() => {}
            Rest::Idle => tokio::select! {
                biased;
                next = timeout(PATIENCE, stream.get_ref().peek(&mut byte)) => {
                    let Ok(Ok(1)) = next else { return };
                }
                _ = dismissed(dismissal) => return,
            },
            Rest::Waiting(Parked { reply, stand_in }) => {
                due = Some(tokio::select! {
                    biased;
                    reply = reply => reply,
                    refusal = dismissed(dismissal) => refusal.into_response(),
                    // A further request only waits its turn.
                    Ok(0) | Err(_) = stream.get_ref().peek(&mut byte) => return,
                });
                unread = [stand_in, &unread].concat().into();
            }
        }
        // Boxed, or every waiting task would have room for it.
        let lent = Box::pin(lend(routes, stream.as_mut(), unread, due, is_local, dismissal));
        let Some(after) = lent.await else { return };
        (rest, unread) = after;
    }
}

/// Has hyper serve the stream until it rests, and gives what was read but not used. `None` once
/// the connection has ended, which is its client's trouble alone. `due` answers the first request.
async fn lend(
    routes: &Routes,
    stream: Pin<&mut TimeoutWriter<TcpStream>>,
    unread: Bytes,
    due: Option<Response>,
    is_local: IsLocal,
    dismissal: &Dismissal,
) -> Option<(Rest, Bytes)> {
    let (due, rest, is_blocked) = (Mutex::new(due), Mutex::new(None), AtomicBool::new(false));
    let answer = |mut request: Request<Incoming>| {
        let is_read = request.method() == Method::GET && request.body().is_end_stream();
        let is_poll =
            is_read && request.uri().query().is_some_and(|query| query.contains("after="));
        let stand_in = stand_in_for(&request);
        if !is_read {
            request.extensions_mut().insert(is_local);
        }
        *locked(&rest) = None;
        let mut reply: Pin<Box<dyn Future<Output = Response> + Send>> = match locked(&due).take() {
            Some(due) => Box::pin(async { due }),
            None => {
                let call = routes.call(request);
                Box::pin(async { call.await.into_response() })
            }
        };
        let rest = &rest;
        Box::pin(async move {
            let response = tokio::select! {
                biased;
                response = &mut reply => response,
                refusal = dismissed(dismissal), if is_read => refusal.into_response(),
                () = async {}, if is_poll => {
                    *locked(rest) = Some(Rest::Waiting(Parked { reply, stand_in }));
                    std::future::pending().await
                }
            };
            // After a body, hyper may still have some of it to pass over.
            *locked(rest) = is_read.then_some(Rest::Idle);
            Ok::<_, Infallible>(add_common_headers(response))
        })
    };
    let mut connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(PATIENCE)
        .max_buf_size(MAX_HEAD_BYTES)
        .serve_connection(
            TokioIo::new(Lent { stream, unread, is_blocked: &is_blocked }),
            service_fn(answer),
        );
    let rest = poll_fn(|context| {
        let mut ended = Pin::new(&mut connection).poll(context).is_ready();
        // Only now, since hyper would drop a request that it has yet to read.
        if !ended && dismissal.get().is_some() {
            Pin::new(&mut connection).graceful_shutdown();
            ended = Pin::new(&mut connection).poll(context).is_ready();
        }
        if ended {
            return Poll::Ready(None);
        }
        // Every body here is whole, so hyper stops writing only when it is done or blocked.
        let rest = (!is_blocked.load(Relaxed)).then(|| locked(&rest).take()).flatten();
        rest.map_or(Poll::Pending, |rest| Poll::Ready(Some(rest)))
    });
    let (rest, parts) = (rest.await?, connection.into_parts());
    // A copy, since even an empty slice would keep hyper's buffer.
    Some((rest, [parts.read_buf, parts.io.into_inner().unread].concat().into()))
}

/// The least request whose reply has the same version, and keeps the connection or not alike.
fn stand_in_for(request: &Request<Incoming>) -> &'static [u8] {
    let options = request.headers().get_all(header::CONNECTION).into_iter();
    let mut options = options.flat_map(|value| value.as_bytes().split(|&byte| byte == b','));
    if request.version() == Version::HTTP_10 {
        b"GET / HTTP/1.0\r\n\r\n"
    } else if options.any(|option| option.trim_ascii().eq_ignore_ascii_case(b"close")) {
        b"GET / HTTP/1.1\r\nConnection: close\r\n\r\n"
    } else {
        b"GET / HTTP/1.1\r\n\r\n"
    }
}

async fn dismissed(dismissal: &Dismissal) -> Refusal {
    poll_fn(|_| dismissal.get().map_or(Poll::Pending, |refusal| Poll::Ready(refusal()))).await
}

fn locked<T>(cell: &Mutex<T>) -> MutexGuard<'_, T> {
    cell.lock().expect("only one task uses it")
}

/// The stream as hyper has it: first what an earlier turn left unread.
struct Lent<'a> {
    stream: Pin<&'a mut TimeoutWriter<TcpStream>>,
    unread: Bytes,
    /// The last write could not go out.
    is_blocked: &'a AtomicBool,
}

impl AsyncRead for Lent<'_> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        if self.unread.is_empty() {
            return self.stream.as_mut().poll_read(context, buffer);
        }
        let length = self.unread.len().min(buffer.remaining());
        buffer.put_slice(&self.unread.split_to(length));
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Lent<'_> {
    fn poll_write(
        self: Pin<&mut Self>,
        context: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(context, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        slices: &[IoSlice],
    ) -> Poll<io::Result<usize>> {
        let written = self.stream.as_mut().poll_write_vectored(context, slices);
        self.is_blocked.store(written.is_pending(), Relaxed);
        written
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        self.stream.as_mut().poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        self.stream.as_mut().poll_shutdown(context)
    }
}
