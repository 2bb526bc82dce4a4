//! A round's whole roster and results, which anyone may fetch once they are public.

use axum::http::HeaderMap;
use gunbai_evening::{Refusal, Result, RoundView};

use super::common::{Large, large};
use crate::hall::Draw;
use crate::http::extract::Visit;
use crate::http::reply;
use crate::packed::Packed;

pub async fn roster(draw: Draw, headers: HeaderMap) -> Large {
    // A deleted round's file may be in the cache still.
    draw.read(|_| Ok(())).await?;
    let write = async {
        let roster = draw.read_aside(|round| round.roster_file()).await?;
        draw.aside(move || Packed::json(&roster)).await
    };
    send(&draw, &headers, "roster", 0, write).await
}

pub async fn transcript(Visit(draw, host): Visit, headers: HeaderMap) -> Large {
    let transcript = draw
        .read(|round| Ok(announced(round, host.is_some())?.ranking()?.transcript.clone()))
        .await?;
    let write = draw.aside(move || Packed::new(transcript.to_json()));
    send(&draw, &headers, "transcript", 0, write).await
}

pub async fn record(Visit(draw, host): Visit, headers: HeaderMap) -> Large {
    let version = draw.read(|round| Ok(announced(round, host.is_some())?.series.news_seq)).await?;
    let write = async {
        let record = draw.read_aside(|round| round.record()).await?;
        draw.aside(move || Packed::json(&record)).await
    };
    send(&draw, &headers, "record", version, write).await
}

pub async fn awards(Visit(draw, host): Visit) -> Large {
    large(draw, move |round| announced(round, host.is_some())?.award_list()).await
}

/// Fails unless the round has a result, and that is not held from this visitor.
fn announced(round: RoundView, is_host: bool) -> Result<RoundView> {
    round.ranking()?;
    if round.is_held() && !is_host { Err(Refusal::NotAnnounced) } else { Ok(round) }
}

async fn send(
    draw: &Draw,
    headers: &HeaderMap,
    name: &str,
    version: u64,
    write: impl Future<Output = Result<Packed>>,
) -> Large {
    let cell = draw.series.packed.cell(format!("{}/{name}", draw.id), version);
    Ok(reply::packed(headers, "application/json", cell.get_or_try_init(|| write).await?.clone()))
}
