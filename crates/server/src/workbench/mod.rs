//! The workbench's own server: its page, the file that it follows, and the way to its engines. It shares no
//! route with the server of draws, and knows nothing of games.

mod engines;
mod followed;
mod guards;

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;

use axum::body::Body;
use axum::extract::{DefaultBodyLimit, Query, State};
use axum::http::header;
use axum::response::IntoResponse;
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use futures_util::StreamExt;
use include_dir::{Dir, File, include_dir};
use serde::Deserialize;
use tokio::net::TcpListener;

pub use self::engines::EngineCommand;
use self::engines::Engines;
pub use self::followed::Rules;
use self::followed::{Followed, Version};
use self::guards::Guards;
use crate::http::{Door, content_type};
use crate::listening::{listen, listen_near};

static PAGE: Dir = include_dir!("$OUT_DIR/workbench");

/// A browser keeps the draft for one port, so that stays the same while it is free.
const USUAL_PORT: u16 = 8090;
/// Rules take up to 1 MiB, and the rest is for their input.
const MOST_REQUEST_BYTES: usize = 16 << 20;
const MOST_CONNECTIONS: usize = 128;
/// The editor and the charts set styles, and a chart is saved through a picture.
const CONTENT_POLICY: &str = "default-src 'self'; style-src 'self' 'unsafe-inline'; \
    img-src 'self' blob: data:; object-src 'none'; base-uri 'none'; frame-ancestors 'none'";

/// A workbench that has its port.
pub struct Workbench {
    listener: TcpListener,
    guards: Arc<Guards>,
    shared: Arc<Shared>,
}

struct Shared {
    engines: Arc<Engines>,
    followed: Followed,
}

/// Why a [`Workbench`] could not start.
#[derive(Debug, thiserror::Error)]
pub enum WorkbenchError {
    /// The address is not a loopback one.
    #[error(
        "the workbench runs any rules that it is sent, so it listens only on loopback, such as 127.0.0.1"
    )]
    NotLoopback,
    /// The port could not be had.
    #[error("cannot listen on {0}")]
    Listen(SocketAddr, #[source] io::Error),
}

impl Workbench {
    /// Without an address it takes a free port on 127.0.0.1. It needs a Tokio runtime with I/O and time.
    pub fn bind(
        address: Option<SocketAddr>,
        engine: EngineCommand,
        rules: Option<Rules>,
    ) -> Result<Self, WorkbenchError> {
        let wanted = address.unwrap_or((Ipv4Addr::LOCALHOST, USUAL_PORT).into());
        if !wanted.ip().is_loopback() {
            return Err(WorkbenchError::NotLoopback);
        }
        let listener = if address.is_some() { listen(wanted) } else { listen_near(wanted, None) };
        let (bound, listener) = listener
            .and_then(|listener| Ok((listener.local_addr()?, listener)))
            .map_err(|error| WorkbenchError::Listen(wanted, error))?;
        let shared = Shared { engines: Engines::new(engine), followed: Followed::new(rules) };
        Ok(Self { listener, guards: Arc::new(Guards::new(bound)), shared: Arc::new(shared) })
    }

    /// The page's address, with the key.
    pub fn link(&self) -> String {
        self.guards.link()
    }

    /// Serves until `stop` returns.
    pub async fn run_until(self, stop: impl Future<Output = ()>) {
        let api = Router::new()
            .route("/api/ask", post(ask))
            .route("/api/file", get(file))
            .route_layer(middleware::from_fn_with_state(self.guards.clone(), guards::key));
        let files = PAGE.files().chain(PAGE.dirs().flat_map(Dir::files));
        let router = files
            .fold(api, add_file)
            .layer(DefaultBodyLimit::max(MOST_REQUEST_BYTES))
            .layer(middleware::from_fn_with_state(self.guards, guards::own_site))
            .with_state(self.shared);
        // No question is worth waiting for, so the door is given no time to close.
        tokio::select! {
            () = Door::new(MOST_CONNECTIONS).serve(self.listener, router, std::future::pending()) => {}
            () = stop => {}
        }
    }
}

fn add_file(router: Router<Arc<Shared>>, file: &'static File) -> Router<Arc<Shared>> {
    let path = file.path().to_string_lossy().replace('\\', "/");
    let headers = [
        (header::CONTENT_TYPE, content_type(&path)),
        (header::CONTENT_SECURITY_POLICY, CONTENT_POLICY),
        (header::REFERRER_POLICY, "same-origin"),
    ];
    let route = if path == "workbench.html" { "/".into() } else { format!("/{path}") };
    router.route(&route, get(async move || (headers, file.contents())))
}

/// The question stops when the page stops listening.
async fn ask(State(shared): State<Arc<Shared>>, request: String) -> impl IntoResponse {
    let lines = shared.engines.ask(request).map(Ok::<_, Infallible>);
    ([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines))
}

#[derive(Deserialize)]
struct Known {
    after: Option<u64>,
}

async fn file(State(shared): State<Arc<Shared>>, Query(known): Query<Known>) -> Json<Version> {
    Json(shared.followed.after(known.after).await)
}
