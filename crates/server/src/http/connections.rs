//! Accepting connections, bounding how many are held, and seeing them off when the server stops.
//!
//! No limit is by address, since a whole venue shares one. When the server is full, its oldest
//! connection makes way. Turning the newest away would keep the host from ever locking the draw,
//! while a phone that is sent off just asks again.

use std::convert::Infallible;
use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

use axum::Router;
use axum::http::{HeaderValue, Method, Request};
use axum::response::IntoResponse;
use gunbai_evening::Refusal;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use parking_lot::Mutex;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Notify, OwnedSemaphorePermit, Semaphore, SetOnce};
use tokio::time::{Instant, sleep, timeout};
use tokio_io_timeout::TimeoutWriter;

use super::reply::{Refused, add_common_headers};
use crate::throttled_log::ThrottledLog;

/// For the next request's head, for its body, and for a client to read on in a reply.
pub const PATIENCE: Duration = Duration::from_secs(15);
/// Room for the cookies of other sites on the same host name.
const MAX_HEAD_BYTES: usize = 64 * 1024;
/// How many connections may be making way at once, and how long each has to finish a reply.
const LEAVING: usize = 32;
const LEAVING_TIME: Duration = Duration::from_millis(250);
/// For the writes that are under way when the server stops.
const STOPPING_TIME: Duration = Duration::from_secs(3);
const ACCEPT_RETRY: Duration = Duration::from_millis(5);
/// The host is told of a crowd for this long after the last connection made way.
const CROWDED_FOR: Duration = Duration::from_secs(30);
const MAX_CONNECTIONS: usize = 1 << 28;

type Routes = Arc<TowerToHyperService<Router>>;

/// Among a write's extensions: whether it comes from the server's own machine.
#[derive(Clone, Copy)]
pub struct IsLocal(pub bool);

#[derive(Default)]
pub struct Door {
    capacity: usize,
    /// Wakes its waiters in the order in which they came.
    make_way: Notify,
    made_way_at: Mutex<Option<Instant>>,
    is_closing: AtomicBool,
}

impl Door {
    pub fn new(capacity: usize) -> Arc<Self> {
        Arc::new(Self { capacity: capacity.min(MAX_CONNECTIONS), ..Self::default() })
    }

    /// How many connections it can hold, if more have come lately.
    pub fn crowded_at(&self) -> Option<usize> {
        let made_way_at = *self.made_way_at.lock();
        made_way_at.filter(|time| time.elapsed() < CROWDED_FOR).map(|_| self.capacity)
    }

    /// Returns once `stop` has, and every connection has had its answer.
    pub async fn serve(
        self: Arc<Self>,
        listener: TcpListener,
        router: Router,
        stop: impl Future<Output = ()>,
    ) {
        let slots = Arc::new(Semaphore::new(self.capacity + LEAVING));
        tokio::select! {
            () = self.clone().accept(listener, Arc::new(TowerToHyperService::new(router)), slots.clone()) => {}
            () = stop => {}
        }
        self.is_closing.store(true, SeqCst);
        self.make_way.notify_waiters();
        _ = slots.acquire_many((self.capacity + LEAVING) as u32).await;
    }

    async fn accept(self: Arc<Self>, listener: TcpListener, routes: Routes, slots: Arc<Semaphore>) {
        let mut troubles = ThrottledLog::default();
        while let Ok(slot) = slots.clone().acquire_owned().await {
            match listener.accept().await {
                Ok((stream, peer)) => {
                    if slots.available_permits() < LEAVING {
                        troubles.log(format_args!("all {} connections are in use", self.capacity));
                        self.ask_one_to_leave();
                    }
                    tokio::spawn(self.clone().attend(routes.clone(), stream, peer, slot));
                }
                Err(error) if is_the_clients(&error) => {}
                // The system is out of files or memory before the server is out of slots.
                Err(error) => {
                    troubles.log(format_args!("cannot accept a connection: {error}"));
                    self.ask_one_to_leave();
                    sleep(ACCEPT_RETRY).await;
                }
            }
        }
    }

    fn ask_one_to_leave(&self) {
        *self.made_way_at.lock() = Some(Instant::now());
        self.make_way.notify_one();
    }

    async fn attend(
        self: Arc<Self>,
        routes: Routes,
        stream: TcpStream,
        peer: SocketAddr,
        _slot: OwnedSemaphorePermit,
    ) {
        // Windows does not hand this down from the listener.
        _ = stream.set_nodelay(true);
        let is_local = peer.ip().to_canonical().is_loopback()
            || stream.local_addr().is_ok_and(|own| own.ip() == peer.ip());
        let mut stream = TimeoutWriter::new(stream);
        stream.set_timeout(Some(PATIENCE));

        // A read that is waiting is told why the connection ends. A write has its own answer.
        let dismissal = &SetOnce::<fn() -> Refusal>::new();
        let answer = |mut request: Request<Incoming>| {
            let is_read = request.method() == Method::GET;
            if !is_read {
                request.extensions_mut().insert(IsLocal(is_local));
            }
            copy_head(&mut request);
            let mut reply = Box::pin(routes.call(request));
            async move {
                let reply = tokio::select! {
                    biased;
                    reply = &mut reply => reply.into_response(),
                    reason = dismissal.wait(), if is_read => Refused::from(reason()).into_response(),
                };
                Ok::<_, Infallible>(add_common_headers(reply))
            }
        };
        let mut connection = pin!(
            http1::Builder::new()
                .timer(TokioTimer::new())
                .header_read_timeout(PATIENCE)
                .max_header_size(MAX_HEAD_BYTES)
                .serve_connection(TokioIo::new(Box::pin(stream)), service_fn(answer))
        );
        let mut asked_to_leave = pin!(self.make_way.notified());
        if !self.is_closing.load(SeqCst) {
            tokio::select! {
                biased;
                // Ending makes way too. A request left untaken would pass down the line to the newest.
                _ = &mut connection => {
                    asked_to_leave.enable();
                    return;
                }
                () = &mut asked_to_leave => {}
            }
        }
        let (reason, time): (fn() -> Refusal, _) = if self.is_closing.load(SeqCst) {
            (|| Refusal::Stopping, STOPPING_TIME)
        } else {
            (|| Refusal::Crowded, LEAVING_TIME)
        };
        _ = dismissal.set(reason);
        connection.as_mut().graceful_shutdown();
        _ = timeout(time, connection).await;
    }
}

/// A head points into hyper's read buffer. While it does, hyper takes a new buffer for each request,
/// and that churn costs up to 14 MB more for 10,000 phones.
fn copy_head(request: &mut Request<Incoming>) {
    if let Ok(uri) = request.uri().to_string().parse() {
        *request.uri_mut() = uri;
    }
    for value in request.headers_mut().values_mut() {
        *value = HeaderValue::from_bytes(value.as_bytes()).expect("it is a value already");
    }
}

fn is_the_clients(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::ConnectionAborted | ErrorKind::ConnectionReset)
}
