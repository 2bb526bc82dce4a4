//! The parts of a request, checked, with every failure a [`Refusal`].

use std::sync::Arc;

use axum::body::{Bytes, HttpBody};
use axum::extract::{DefaultBodyLimit, FromRequest, FromRequestParts, RawPathParams, Request};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use gunbai_draw::Digest;
use serde::de::DeserializeOwned;
use tokio::time::timeout;

use super::app::App;
use super::connections::PATIENCE;
use crate::live_draw::LiveDraw;
use crate::refusal::Refusal;
use crate::secret::SecretHash;

/// The request carries the server's key.
pub struct HasKey;
/// The draw that the path names.
pub struct Draw(pub Arc<LiveDraw>);
/// The draw that the path names, whose host token the request carries.
pub struct HostedDraw(pub Arc<LiveDraw>);
/// The commitment that the path names.
pub struct Commitment(pub Digest);
/// The secret that the request carries, whatever it is.
pub struct Bearer(pub Option<String>);
/// The query string.
pub struct Query<T>(pub T);
/// A JSON body, whatever its content type says.
pub struct Body<T, const MAX_BYTES: usize = 4096>(pub T);
/// Room for the most prizes and invitations. It is read only after the key or token is checked.
pub const LARGE: usize = 8 << 20;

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
        let tokens = [draw.record.host_token, app.key.host_token(draw.record.round.series).hash()];
        let is_host = bearer(parts).is_some_and(|token| tokens.contains(&SecretHash::of(token)));
        is_host.then_some(Self(draw)).ok_or(Refusal::WrongToken)
    }
}

impl<S: Sync> FromRequestParts<S> for Commitment {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refusal> {
        path_part(parts, "commitment").await.map(Self).ok_or(Refusal::NoSuchSeat)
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

    async fn from_request(mut request: Request, state: &S) -> Result<Self, Refusal> {
        if request.body().size_hint().lower() > MAX_BYTES as u64 {
            return Err(Refusal::TooLarge);
        }
        DefaultBodyLimit::max(MAX_BYTES).apply(&mut request);
        let read = timeout(PATIENCE, Bytes::from_request(request, state)).await;
        let bytes =
            read.map_err(|_| Refusal::TooSlow)?.map_err(|rejection| match rejection.status() {
                StatusCode::PAYLOAD_TOO_LARGE => Refusal::TooLarge,
                _ => Refusal::bad_request(rejection),
            })?;
        axum::Json::from_bytes(&bytes).map(|json| Self(json.0)).map_err(Refusal::bad_request)
    }
}

async fn path_part<T: std::str::FromStr>(parts: &mut Parts, name: &str) -> Option<T> {
    let params = RawPathParams::from_request_parts(parts, &()).await.ok()?;
    params.iter().find(|&(key, _)| key == name)?.1.parse().ok()
}

fn bearer(parts: &Parts) -> Option<&str> {
    let (scheme, token) =
        parts.headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("Bearer").then(|| token.trim())
}
