//! How refusals and packed bodies become replies, and the headers that all replies share.

use axum::Json;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use fly_accept_encoding::Encoding;
use gunbai_evening::Refusal;
use serde::Serialize;

use crate::packed::Packed;

/// A refusal, as a reply.
#[derive(Serialize)]
pub struct Refused {
    #[serde(flatten)]
    error: Refusal,
    message: String,
}

pub type Reply<T> = Result<Json<T>, Refused>;

impl From<Refusal> for Refused {
    fn from(error: Refusal) -> Self {
        Self { message: error.to_string(), error }
    }
}

impl IntoResponse for Refused {
    fn into_response(self) -> Response {
        use Refusal::*;
        let status = match self.error {
            BadRequest { .. } | WrongOpening | WrongValue { .. } => StatusCode::BAD_REQUEST,
            NotASheet | NotAPicture | NotMusic => StatusCode::BAD_REQUEST,
            WrongKey | WrongToken => StatusCode::UNAUTHORIZED,
            NotInvited | PersonRemoved | NotInRound | WrongName | DeskOnly => StatusCode::FORBIDDEN,
            NotInRooms => StatusCode::FORBIDDEN,
            TooManyRooms => StatusCode::TOO_MANY_REQUESTS,
            NoSuchRoute | NoSuchDraw | RoundDeleted { .. } => StatusCode::NOT_FOUND,
            NoSuchPerson | NoSuchSeat | NoSuchFile | NoSuchClaim => StatusCode::NOT_FOUND,
            WrongMethod => StatusCode::METHOD_NOT_ALLOWED,
            TooSlow => StatusCode::REQUEST_TIMEOUT,
            TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            KeyReused => StatusCode::UNPROCESSABLE_ENTITY,
            WorkNeeded { .. } => StatusCode::PRECONDITION_REQUIRED,
            Crowded | Stopping | NoBeacon | Storage => StatusCode::SERVICE_UNAVAILABLE,
            DiskFull => StatusCode::INSUFFICIENT_STORAGE,
            // The rest do not fit the state that the draw is in.
            _ => StatusCode::CONFLICT,
        };
        let challenge =
            (status == StatusCode::UNAUTHORIZED).then_some([(header::WWW_AUTHENTICATE, "Bearer")]);
        let retry =
            (status == StatusCode::TOO_MANY_REQUESTS).then_some([(header::RETRY_AFTER, "1")]);
        (status, challenge, retry, Json(self)).into_response()
    }
}

/// The compressed body if the request takes it, and the plain one if not.
pub fn packed(request: &HeaderMap, content_type: &'static str, body: Packed) -> Response {
    let headers = [(header::CONTENT_TYPE, content_type), (header::VARY, "accept-encoding")];
    if accepts_gzip(request) {
        (headers, [(header::CONTENT_ENCODING, "gzip")], body.gzip).into_response()
    } else {
        (headers, body.plain).into_response()
    }
}

fn accepts_gzip(request: &HeaderMap) -> bool {
    let weights: Vec<_> = fly_accept_encoding::encodings_iter(request).flatten().collect();
    let weight_of =
        |coding| weights.iter().find(|(named, _)| *named == coding).map(|&(_, weight)| weight);
    // `None` stands for `*`.
    weight_of(Some(Encoding::Gzip)).or(weight_of(None)).is_some_and(|weight| weight > 0.0)
}

pub fn add_common_headers(mut response: Response) -> Response {
    let headers = response.headers_mut();
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}
