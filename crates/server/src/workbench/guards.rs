//! Keeping out other users of this machine, and other sites in the same browser.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::secret::{Key, random_hex};

pub struct Guards {
    address: SocketAddr,
    key: Key,
}

impl Guards {
    pub fn new(address: SocketAddr) -> Self {
        Self { address, key: Key::new(random_hex()).expect("hex digits fit a header") }
    }

    /// A browser sends no fragment, so the key stays out of any log of addresses.
    pub fn link(&self) -> String {
        format!("http://{}/#key={}", self.address, self.key.expose())
    }

    fn is_own(&self, host: &str) -> bool {
        let own = [self.address.to_string(), format!("localhost:{}", self.address.port())];
        // A browser leaves out port 80.
        own.iter().any(|own| host == own || Some(host) == own.strip_suffix(":80"))
    }
}

/// Another `Host` is a site whose name has been pointed at this machine, and another `Origin` one that asks openly.
pub async fn own_site(State(guards): State<Arc<Guards>>, request: Request, next: Next) -> Response {
    let headers = request.headers();
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let is_own_origin = |origin| origin == format!("http://{host}").as_str();
    if guards.is_own(host) && headers.get_all(header::ORIGIN).iter().all(is_own_origin) {
        return next.run(request).await;
    }
    (StatusCode::FORBIDDEN, "the workbench answers only its own page\n").into_response()
}

pub async fn key(State(guards): State<Arc<Guards>>, request: Request, next: Next) -> Response {
    let given = request.headers().get(header::AUTHORIZATION).and_then(|value| value.to_str().ok());
    if given.and_then(|value| value.strip_prefix("Bearer ")).is_some_and(|key| guards.key.is(key)) {
        return next.run(request).await;
    }
    let advice = "open the link that `gunbai workbench` printed\n";
    (StatusCode::UNAUTHORIZED, [(header::WWW_AUTHENTICATE, "Bearer")], advice).into_response()
}
