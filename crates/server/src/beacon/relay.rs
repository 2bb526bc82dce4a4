//! One chain on one relay, by version 1 of drand's HTTP API, which every relay serves.
//!
//! A reply that is late, malformed or false is the same as none.

use std::num::NonZeroU32;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use axum::http::Uri;
use gunbai_draw::format2::{Chain, PublicKey};
use gunbai_draw::{Digest, Label};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use tokio::sync::Semaphore;
use ureq::Agent;
use ureq::tls::{RootCerts, TlsConfig};

use crate::links::web_address;

const SCHEME: &str = "bls-unchained-g1-rfc9380";
/// Real replies are under 600 bytes.
const LONGEST_REPLY: u64 = 16 << 10;
/// Each request takes a thread, and any number of draws may be due at once.
const REQUESTS_AT_ONCE: usize = 4;

static AGENT: LazyLock<Agent> = LazyLock::new(|| {
    #[allow(deprecated, reason = "ring has no post-quantum keys, but all that is sent is public")]
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
    // A relay must not be able to send this server's requests elsewhere.
    Agent::config_builder().tls_config(tls.build()).max_redirects(0).build().new_agent()
});

#[derive(Clone)]
pub struct Relay {
    /// With no slash at its end.
    pub url: String,
    /// Its scheme, host and port, as a content security policy names them.
    pub origin: String,
    requests: Arc<Semaphore>,
}

#[derive(Deserialize)]
struct Info {
    public_key: PublicKey,
    period: NonZeroU32,
    genesis_time: u64,
    hash: Option<Digest>,
    #[serde(rename = "groupHash")]
    group_hash: Digest,
    #[serde(rename = "schemeID")]
    scheme: String,
    metadata: Option<Metadata>,
}

#[derive(Deserialize)]
struct Metadata {
    #[serde(rename = "beaconID")]
    id: Label,
}

#[derive(Deserialize)]
struct Round {
    round: u64,
    signature: String,
}

impl Relay {
    /// `None` unless `url` is a web address to which a path can be added.
    pub fn new(url: &str) -> Option<Self> {
        let uri: Uri = web_address(url)?;
        let port = uri.port().map(|port| format!(":{port}")).unwrap_or_default();
        let origin = format!("{}://{}{port}", uri.scheme()?, uri.host()?);
        let requests = Arc::new(Semaphore::new(REQUESTS_AT_ONCE));
        Some(Self { url: url.trim_end_matches('/').into(), origin, requests })
    }

    /// The chain that it says it serves. An address that ends in a chain's hash holds it to that.
    pub async fn chain(self, patience: Duration) -> Option<Chain> {
        let named = self.url.rsplit('/').next().and_then(|last| last.parse().ok());
        let check = move |info: Info| {
            let Info { public_key, period, genesis_time, group_hash, .. } = info;
            let id = info.metadata.map(|metadata| metadata.id).or("default".parse().ok())?;
            let chain = Chain { id, public_key, period, genesis_time, group_hash };
            let is_itself =
                [named, info.hash].into_iter().flatten().all(|hash| hash == chain.hash());
            (is_itself && info.scheme == SCHEME).then_some(chain)
        };
        self.get("info", patience, check).await
    }

    /// The number of the latest round that it can prove.
    pub async fn latest(self, chain: Chain, patience: Duration) -> Option<u64> {
        let check =
            move |Round { round, signature }| chain.signed(round, &signature).then_some(round);
        self.get("public/latest", patience, check).await
    }

    pub async fn signature(&self, chain: Chain, round: u64, patience: Duration) -> Option<String> {
        let check =
            move |Round { signature, .. }| chain.signed(round, &signature).then_some(signature);
        self.get(&format!("public/{round}"), patience, check).await
    }

    /// The request and its check both block, so they get a thread of their own.
    async fn get<Reply: DeserializeOwned, T: Send + 'static>(
        &self,
        path: &str,
        patience: Duration,
        check: impl FnOnce(Reply) -> Option<T> + Send + 'static,
    ) -> Option<T> {
        let url = format!("{}/{path}", self.url);
        let turn = self.requests.clone().acquire_owned().await.ok()?;
        let ask = move || {
            let _turn = turn;
            let request = AGENT.get(url).config().timeout_global(Some(patience)).build();
            let body = request.call().ok()?.into_body();
            let bytes = body.into_with_config().limit(LONGEST_REPLY).read_to_vec().ok()?;
            check(serde_json::from_slice(&bytes).ok()?)
        };
        tokio::task::spawn_blocking(ask).await.ok()?
    }
}
