//! The parts of a request, checked, with every failure a [`Refusal`].

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, RawPathParams, Request};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use gunbai_draw::Digest;
use serde::de::DeserializeOwned;

use crate::hall::Hall;
use crate::links::Links;
use crate::live_draw::LiveDraw;
use crate::refusal::Refusal;
use crate::secret::{Secret, SecretHash};

/// What every route can reach.
pub struct App {
    pub hall: Arc<Hall>,
    pub links: Links,
    pub key: SecretHash,
}

/// The request carries the server's key.
pub struct HasKey;
/// The draw that the path names.
pub struct Draw(pub Arc<LiveDraw>);
/// The draw that the path names, whose host token the request carries.
pub struct HostedDraw(pub Arc<LiveDraw>);
/// The commitment that the path names.
pub struct Commitment(pub Digest);
/// The query string.
pub struct Query<T>(pub T);
/// A JSON body, whatever its content type says.
pub struct Body<T>(pub T);

impl FromRequestParts<Arc<App>> for HasKey {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Refusal> {
        (bearer(parts) == Some(app.key)).then_some(Self).ok_or(Refusal::WrongKey)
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
        let is_host = bearer(parts) == Some(draw.record.host_token);
        is_host.then_some(Self(draw)).ok_or(Refusal::WrongToken)
    }
}

impl<S: Sync> FromRequestParts<S> for Commitment {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refusal> {
        path_part(parts, "commitment").await.map(Self).ok_or(Refusal::NoSuchSeat)
    }
}

impl<S: Sync, T: DeserializeOwned> FromRequestParts<S> for Query<T> {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refusal> {
        let query = axum::extract::Query::try_from_uri(&parts.uri).map_err(Refusal::bad_request)?;
        Ok(Self(query.0))
    }
}

impl<S: Send + Sync, T: DeserializeOwned> FromRequest<S> for Body<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Result<Self, Refusal> {
        let bytes =
            Bytes::from_request(request, state).await.map_err(|rejection| {
                match rejection.status() {
                    StatusCode::PAYLOAD_TOO_LARGE => Refusal::TooLarge,
                    _ => Refusal::bad_request(rejection),
                }
            })?;
        axum::Json::from_bytes(&bytes).map(|json| Self(json.0)).map_err(Refusal::bad_request)
    }
}

async fn path_part<T: std::str::FromStr>(parts: &mut Parts, name: &str) -> Option<T> {
    let params = RawPathParams::from_request_parts(parts, &()).await.ok()?;
    params.iter().find(|&(key, _)| key == name)?.1.parse().ok()
}

fn bearer(parts: &Parts) -> Option<SecretHash> {
    let (scheme, token) =
        parts.headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    let token = Secret::new(token.trim().to_owned())?;
    scheme.eq_ignore_ascii_case("Bearer").then(|| token.hash())
}
