//! The parts of a request, checked, with every failure a [`Refusal`].

use std::sync::Arc;
use std::time::Duration;

use axum::body::{Bytes, HttpBody};
use axum::extract::{DefaultBodyLimit, FromRequest, FromRequestParts, RawPathParams, Request};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use gunbai_draw::Digest;
use serde::de::DeserializeOwned;
use tokio::time::timeout;

use super::app::App;
use super::conversation::PATIENCE;
use crate::live::LiveDraw;
use crate::person::PersonNumber;
use crate::refusal::Refusal;
use crate::secret::SecretHash;

/// The request carries the server's key.
pub struct HasKey;
/// The draw that the path names.
pub struct Draw(pub LiveDraw);
/// The draw that the path names, whose host token the request carries.
pub struct HostedDraw(pub LiveDraw);
/// The draw that the path names, if its result is not held from this request's sender.
pub struct Announced(pub LiveDraw);
/// Whether the request carries the host token of the draw that the path names.
pub struct IsHost(pub bool);
/// The file that the path names.
pub struct FileName(pub String);
/// The commitment that the path names.
pub struct Commitment(pub Digest);
/// The seat that the path names, by its commitment or, from the lock on, by its number.
pub struct AnySeat(pub Digest);
/// The person that the path names.
pub struct Numbered(pub PersonNumber);
/// The secret that the request carries, whatever it is.
pub struct Bearer(pub Option<String>);
/// The query string.
pub struct Query<T>(pub T);
/// A body as it was sent.
pub struct Upload<const MAX_BYTES: usize>(pub Bytes);
/// A JSON body, whatever its content type says.
pub struct Body<T, const MAX_BYTES: usize = 4096>(pub T);
/// Room for the most prizes and invitations. It is read only after the key or token is checked.
pub const LARGE: usize = 8 << 20;
/// Bytes a second. The largest body of each kind has time to arrive at this rate.
const SLOWEST_UPLOAD: usize = 128 << 10;

impl FromRequestParts<Arc<App>> for HasKey {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Refusal> {
        let has_key = bearer(parts).map(SecretHash::of) == Some(app.key.hash());
        has_key.then_some(Self).ok_or(Refusal::WrongKey)
    }
}

impl FromRequestParts<Arc<App>> for Draw {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Refusal> {
        let id = path_part(parts, "id").await.ok_or(Refusal::NoSuchDraw)?;
        app.hall.draw(id).await.map(Self)
    }
}

impl FromRequestParts<Arc<App>> for HostedDraw {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Refusal> {
        let Draw(draw) = Draw::from_request_parts(parts, app).await?;
        is_host(parts, app, &draw).then_some(Self(draw)).ok_or(Refusal::WrongToken)
    }
}

impl FromRequestParts<Arc<App>> for Announced {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Refusal> {
        let Draw(draw) = Draw::from_request_parts(parts, app).await?;
        // One look, or the round could finish between this and the reading of its result.
        let is_held = draw.read(|round| round.outcome().map(|_| round.is_held()))??;
        let may_see = !is_held || is_host(parts, app, &draw);
        may_see.then_some(Self(draw)).ok_or(Refusal::NotAnnounced)
    }
}

impl FromRequestParts<Arc<App>> for IsHost {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Refusal> {
        // A hall's phones send no token, and are spared the second search for their draw.
        let has_token = bearer(parts).is_some_and(|token| !token.is_empty());
        Ok(Self(has_token && HostedDraw::from_request_parts(parts, app).await.is_ok()))
    }
}

impl<S: Sync> FromRequestParts<S> for FileName {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refusal> {
        path_part(parts, "name").await.map(Self).ok_or(Refusal::NoSuchFile)
    }
}

impl<S: Sync> FromRequestParts<S> for Commitment {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refusal> {
        path_part(parts, "commitment").await.map(Self).ok_or(Refusal::NoSuchSeat)
    }
}

impl FromRequestParts<Arc<App>> for AnySeat {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Refusal> {
        if let Some(commitment) = path_part(parts, "commitment").await {
            return Ok(Self(commitment));
        }
        let Draw(draw) = Draw::from_request_parts(parts, app).await?;
        let number: usize = path_part(parts, "commitment").await.ok_or(Refusal::NoSuchSeat)?;
        let found =
            draw.read(|round| Some(round.roster().ok().and(round.seats().get(number))?.commitment));
        found?.map(Self).ok_or(Refusal::NoSuchSeat)
    }
}

impl<S: Sync> FromRequestParts<S> for Numbered {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refusal> {
        path_part(parts, "number").await.map(Self).ok_or(Refusal::NoSuchPerson)
    }
}

impl<S: Sync> FromRequestParts<S> for Bearer {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refusal> {
        Ok(Self(bearer(parts).map(str::to_owned)))
    }
}

impl<S: Sync, T: DeserializeOwned> FromRequestParts<S> for Query<T> {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refusal> {
        let query = axum::extract::Query::try_from_uri(&parts.uri).map_err(Refusal::bad_request)?;
        Ok(Self(query.0))
    }
}

impl<S: Send + Sync, T: DeserializeOwned, const MAX_BYTES: usize> FromRequest<S>
    for Body<T, MAX_BYTES>
{
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Result<Self, Refusal> {
        let Upload(bytes) = Upload::<MAX_BYTES>::from_request(request, state).await?;
        axum::Json::from_bytes(&bytes).map(|json| Self(json.0)).map_err(Refusal::bad_request)
    }
}

impl<S: Send + Sync, const MAX_BYTES: usize> FromRequest<S> for Upload<MAX_BYTES> {
    type Rejection = Refusal;

    async fn from_request(mut request: Request, state: &S) -> Result<Self, Refusal> {
        if request.body().size_hint().lower() > MAX_BYTES as u64 {
            return Err(Refusal::TooLarge);
        }
        DefaultBodyLimit::max(MAX_BYTES).apply(&mut request);
        let patience = PATIENCE.max(Duration::from_secs((MAX_BYTES / SLOWEST_UPLOAD) as u64));
        let read = timeout(patience, Bytes::from_request(request, state)).await;
        let bytes =
            read.map_err(|_| Refusal::TooSlow)?.map_err(|rejection| match rejection.status() {
                StatusCode::PAYLOAD_TOO_LARGE => Refusal::TooLarge,
                _ => Refusal::bad_request(rejection),
            })?;
        Ok(Self(bytes))
    }
}

async fn path_part<T: std::str::FromStr>(parts: &mut Parts, name: &str) -> Option<T> {
    let params = RawPathParams::from_request_parts(parts, &()).await.ok()?;
    params.iter().find(|&(key, _)| key == name)?.1.parse().ok()
}

fn is_host(parts: &Parts, app: &App, LiveDraw { record, .. }: &LiveDraw) -> bool {
    let tokens = [record.host_token, app.key.host_token(record.round.series).hash()];
    bearer(parts).is_some_and(|token| tokens.contains(&SecretHash::of(token)))
}

fn bearer(parts: &Parts) -> Option<&str> {
    let (scheme, token) =
        parts.headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("Bearer").then(|| token.trim())
}
