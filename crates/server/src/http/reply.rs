//! How refusals and packed bodies become replies, and the headers that all replies share.

use axum::Json;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use fly_accept_encoding::Encoding;
use serde::Serialize;

use crate::packed::Packed;
use crate::refusal::Refusal;

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        #[derive(Serialize)]
        struct Body {
            #[serde(flatten)]
            error: Refusal,
            message: String,
        }

        let status = match self {
            Self::BadRequest { .. }
            | Self::WrongOpening
            | Self::NotASheet
            | Self::NotAPicture
            | Self::NotMusic
            | Self::WrongValue { .. } => StatusCode::BAD_REQUEST,
            Self::WrongKey | Self::WrongToken => StatusCode::UNAUTHORIZED,
            Self::NotInvited | Self::PersonRemoved | Self::NotInRound | Self::WrongName => {
                StatusCode::FORBIDDEN
            }
            Self::NoSuchRoute
            | Self::NoSuchDraw
            | Self::RoundDeleted { .. }
            | Self::NoSuchPerson
            | Self::NoSuchSeat
            | Self::NoSuchFile
            | Self::NoSuchClaim => StatusCode::NOT_FOUND,
            Self::WrongMethod => StatusCode::METHOD_NOT_ALLOWED,
            Self::TooSlow => StatusCode::REQUEST_TIMEOUT,
            Self::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::WorkNeeded { .. } => StatusCode::PRECONDITION_REQUIRED,
            Self::Crowded | Self::Stopping | Self::NoBeacon | Self::Storage => {
                StatusCode::SERVICE_UNAVAILABLE
            }
            Self::SeatRemoved
            | Self::CommitmentTaken
            | Self::PassUsed
            | Self::NotByInvitation
            | Self::DrawFull
            | Self::Paused
            | Self::NoSeats
            | Self::AlreadyLocked
            | Self::NotLocked
            | Self::OpeningEnded
            | Self::NotDone
            | Self::NotAnnounced
            | Self::MediaFull
            | Self::PersonSeated
            | Self::TermsChanged
            | Self::AlreadyJoined
            | Self::AlreadyDealt
            | Self::Timed
            | Self::NotSealed
            | Self::AlreadySealed
            | Self::Void
            | Self::NoTie
            | Self::NotLatestRound => StatusCode::CONFLICT,
        };
        let challenge =
            (status == StatusCode::UNAUTHORIZED).then_some([(header::WWW_AUTHENTICATE, "Bearer")]);
        (status, challenge, Json(Body { message: self.to_string(), error: self })).into_response()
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
