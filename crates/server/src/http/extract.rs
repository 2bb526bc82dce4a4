//! The parts of a request, checked, with every failure a refusal.

use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Bytes, HttpBody};
use axum::extract::{DefaultBodyLimit, FromRequest, FromRequestParts, RawPathParams, Request};
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode, header};
use gunbai_evening::codes::hash;
use gunbai_evening::wire::Role;
use gunbai_evening::{Refusal, event};
use serde::de::DeserializeOwned;
use tokio::time::timeout;

use super::app::App;
use super::connections::PATIENCE;
use super::reply::Refused;
use crate::aside::aside;
use crate::clock;
use crate::hall::Draw;

/// Room for the most prizes and invitations. It is read only after the key or token is checked.
pub const LARGE: usize = 8 << 20;
pub const SMALL: usize = 4096;
/// Bytes a second. The largest body of each kind has time to arrive at this rate.
const SLOWEST_UPLOAD: usize = 128 << 10;

/// The request carries the server's key.
pub struct HasKey;
/// The draw that the path names, with the role of its token if the request carries one.
pub struct Visit(pub Draw, pub Option<Role>);
/// The same, for a desk or a remote.
pub struct Host(pub Draw, pub Role);
/// The same, for a desk alone.
pub struct Desk(pub Draw);
/// The same, unless it is a public room's, whose token any stranger can have.
pub struct Uploader(pub Draw);
/// Among a request's extensions: its body must be small, whatever its route allows.
#[derive(Clone)]
struct FromStranger;
/// What the path names after the draw, if that is of the right form.
pub struct Named<T>(pub Option<T>);
/// The secret that the request carries, whatever it is.
pub struct Bearer(pub Option<String>);
pub struct Query<T>(pub T);
/// A body as it was sent.
pub struct Upload<const MAX_BYTES: usize>(pub Bytes);
/// A JSON body, whatever its content type says.
pub struct Body<T, const MAX_BYTES: usize = SMALL>(pub T);
/// The same for a request that creates something, with its idempotency key if it has one.
pub struct Creating<T>(pub T, pub Option<event::Request>);

/// Implements an extractor that looks at the head alone.
macro_rules! from_head {
    ($(<$generic:ident: $bound:path>)? for $kind:ty, |$parts:ident, $app:pat_param| $body:expr) => {
        impl$(<$generic: $bound>)? FromRequestParts<Arc<App>> for $kind {
            type Rejection = Refused;

            async fn from_request_parts($parts: &mut Parts, $app: &Arc<App>) -> Result<Self, Refused> {
                Ok($body)
            }
        }
    };
}

from_head!(for HasKey, |parts, app| {
    bearer(&parts.headers).filter(|key| app.key.is(key)).map(|_| Self).ok_or(Refusal::WrongKey)?
});
from_head!(for Draw, |parts, app| {
    let draw = app.hall.draw(path_part(parts, 0).await.ok_or(Refusal::NoSuchDraw)?).await?;
    if draw.series.is_public() {
        parts.extensions.insert(FromStranger);
    }
    draw.admit()?
});
from_head!(for Visit, |parts, app| {
    let draw = Draw::from_request_parts(parts, app).await?;
    let Some(token) = bearer(&parts.headers) else { return Ok(Self(draw, None)) };
    let role = draw.read(|round| Ok(app.key.role_of(token, round.series, clock::now()))).await?;
    Self(draw, role)
});
from_head!(for Host, |parts, app| {
    let Visit(draw, role) = Visit::from_request_parts(parts, app).await?;
    Self(draw, role.ok_or(Refusal::WrongToken)?)
});
from_head!(for Desk, |parts, app| {
    let Host(draw, role) = Host::from_request_parts(parts, app).await?;
    require_desk(role).map(|()| Self(draw))?
});
from_head!(for Uploader, |parts, app| {
    let Desk(draw) = Desk::from_request_parts(parts, app).await?;
    (!draw.series.is_public()).then_some(Self(draw)).ok_or(Refusal::NotInRooms)?
});
from_head!(<T: FromStr> for Named<T>, |parts, _| Self(path_part(parts, 1).await));
from_head!(for Bearer, |parts, _| Self(bearer(&parts.headers).map(str::to_owned)));
from_head!(<T: DeserializeOwned> for Query<T>, |parts, _| {
    Self(axum::extract::Query::try_from_uri(&parts.uri).map_err(Refusal::bad_request)?.0)
});

impl<S: Send + Sync, const MAX_BYTES: usize> FromRequest<S> for Upload<MAX_BYTES> {
    type Rejection = Refused;

    async fn from_request(mut request: Request, state: &S) -> Result<Self, Refused> {
        let most = request.extensions().get::<FromStranger>().map_or(MAX_BYTES, |_| SMALL);
        if request.body().size_hint().lower() > most as u64 {
            return Err(Refusal::TooLarge.into());
        }
        DefaultBodyLimit::max(most).apply(&mut request);
        let patience = PATIENCE.max(Duration::from_secs((most / SLOWEST_UPLOAD) as u64));
        let read = timeout(patience, Bytes::from_request(request, state)).await;
        let bytes =
            read.map_err(|_| Refusal::TooSlow)?.map_err(|rejection| match rejection.status() {
                StatusCode::PAYLOAD_TOO_LARGE => Refusal::TooLarge,
                _ => Refusal::bad_request(rejection),
            })?;
        Ok(Self(bytes))
    }
}

impl<S: Send + Sync, T: DeserializeOwned + Send + 'static, const MAX_BYTES: usize> FromRequest<S>
    for Body<T, MAX_BYTES>
{
    type Rejection = Refused;

    async fn from_request(request: Request, state: &S) -> Result<Self, Refused> {
        let Upload(bytes) = Upload::<MAX_BYTES>::from_request(request, state).await?;
        let (is_large, parse) = (bytes.len() > SMALL, move || parse(&bytes));
        Ok(Self(if is_large { aside(parse).await? } else { parse()? }))
    }
}

impl<S: Send + Sync, T: DeserializeOwned + Send + 'static> FromRequest<S> for Creating<T> {
    type Rejection = Refused;

    async fn from_request(request: Request, state: &S) -> Result<Self, Refused> {
        let (headers, path) = (request.headers().clone(), request.uri().path().to_owned());
        let Upload(bytes) = Upload::<LARGE>::from_request(request, state).await?;
        let request = move |body: &[u8]| idempotent(&headers, &format!("{path} {}", hash(body)));
        aside(move || Ok(Self(parse(&bytes)?, request(&bytes)))).await
    }
}

/// `content` is what must be the same in a repeat.
pub fn idempotent(headers: &HeaderMap, content: &str) -> Option<event::Request> {
    let key = headers.get("idempotency-key").filter(|key| !key.is_empty())?;
    Some(event::Request { key: hash(key), content: hash(content) })
}

pub fn require_desk(role: Role) -> Result<(), Refusal> {
    if role == Role::Desk { Ok(()) } else { Err(Refusal::DeskOnly) }
}

pub fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Refusal> {
    axum::Json::from_bytes(bytes).map(|json| json.0).map_err(Refusal::bad_request)
}

async fn path_part<T: FromStr>(parts: &mut Parts, index: usize) -> Option<T> {
    RawPathParams::from_request_parts(parts, &()).await.ok()?.iter().nth(index)?.1.parse().ok()
}

fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("Bearer").then(|| token.trim())
}
