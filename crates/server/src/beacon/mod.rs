//! Asking drand's relays, all at once, and trusting none of them.

mod relay;

use std::time::Duration;

use gunbai_draw::format2::Chain;
use tokio::sync::OnceCell;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, timeout, timeout_at};

pub use self::relay::Relay;
use crate::clock::Clock;
use crate::refusal::Refusal;

const PUBLIC_RELAYS: [&str; 4] = [
    "https://api.drand.sh",
    "https://api2.drand.sh",
    "https://api3.drand.sh",
    "https://drand.cloudflare.com",
];
/// For what a host is waiting for. A page gives up on the server after 8 seconds.
const PATIENCE: Duration = Duration::from_secs(4);
/// For the other relays, once one has answered.
const GRACE: Duration = Duration::from_secs(1);
/// A round is asked for with ever more patience, up to this, in case the network is only slow.
const MOST_PATIENCE: Duration = Duration::from_secs(16);
/// The pause between tries is an eighth of the wait so far, within these bounds.
const PAUSES: (Duration, Duration) = (Duration::from_millis(500), Duration::from_secs(60));
/// How often a long wait compares the system's clock with the chain.
const CLOCK_CHECK: Duration = Duration::from_secs(600);
/// A round that is this late is worth a word to whoever runs the server.
const WORRY: Duration = Duration::from_secs(15);

pub struct Beacon {
    relays: Vec<Relay>,
    /// The chain of new draws. Each draw keeps its own.
    chain: OnceCell<Chain>,
}

impl Beacon {
    /// Quicknet on its public relays, unless `relays` names others. It contacts none of them yet.
    pub fn new(relays: Vec<Relay>) -> Self {
        if !relays.is_empty() {
            return Self { relays, chain: OnceCell::new() };
        }
        let chain = Chain::quicknet();
        let relay =
            |host| Relay::new(&format!("{host}/{}", chain.hash())).expect("it is an address");
        Self { relays: PUBLIC_RELAYS.map(relay).into(), chain: chain.into() }
    }

    pub fn relays(&self) -> &[Relay] {
        &self.relays
    }

    /// Nothing can prove which chain was meant, so it is the one that most of the answers give.
    pub async fn chain(&self) -> Result<Chain, Refusal> {
        let ask = async || {
            let chains = self.ask_all(|relay| relay.chain(PATIENCE)).await;
            let votes = |chain: &Chain| chains.iter().filter(|&other| other == chain).count();
            let agreed = chains.iter().find(|chain| 2 * votes(chain) > chains.len());
            agreed.cloned().ok_or(Refusal::NoBeacon)
        };
        self.chain.get_or_try_init(ask).await.cloned()
    }

    /// The time, by the latest round that any relay proves.
    pub async fn clock(&self, chain: &Chain) -> Clock {
        let ask = |relay: Relay| {
            let chain = chain.clone();
            async move { Some(Clock::past(chain.due(relay.latest(chain.clone(), PATIENCE).await?))) }
        };
        self.ask_all(ask).await.into_iter().fold(Clock::default(), Clock::or_later)
    }

    /// Waits until `clock` or the chain shows `unix_time`, and gives the clock as it then stands.
    pub async fn sleep_until(&self, chain: &Chain, unix_time: u64, mut clock: Clock) -> Clock {
        loop {
            tokio::select! {
                biased;
                () = clock.sleep_until(unix_time) => return clock,
                shown = self.clock(chain) => clock = clock.or_later(shown),
            }
            if timeout(CLOCK_CHECK, clock.sleep_until(unix_time)).await.is_ok() {
                return clock;
            }
        }
    }

    /// The signature of `round`, however long that takes.
    pub async fn signature(&self, chain: &Chain, round: u64, clock: Clock) -> String {
        // A relay's "not yet" may be cached, so nothing is asked before its time.
        self.sleep_until(chain, chain.due(round), clock).await;
        let insist = |relay: &Relay| insist(relay.clone(), chain.clone(), round);
        let mut asking: JoinSet<String> = self.relays.iter().map(insist).collect();
        let first = match timeout(WORRY, asking.join_next()).await {
            Ok(first) => first,
            Err(_) => {
                log::warn!(
                    "no relay has given round {round} of drand yet. The server goes on asking, and \
                     so does a big screen or desk that has internet"
                );
                asking.join_next().await
            }
        };
        first.expect("there is a relay").expect("asking does not panic")
    }

    async fn ask_all<T: Send + 'static, Asking: Future<Output = Option<T>> + Send + 'static>(
        &self,
        ask: impl Fn(Relay) -> Asking,
    ) -> Vec<T> {
        let mut asking: JoinSet<_> = self.relays.iter().cloned().map(ask).collect();
        let (mut answers, mut deadline) = (Vec::new(), Instant::now() + PATIENCE);
        while let Ok(Some(asked)) = timeout_at(deadline, asking.join_next()).await {
            if let Ok(Some(answer)) = asked {
                answers.push(answer);
                deadline = deadline.min(Instant::now() + GRACE);
            }
        }
        answers
    }
}

async fn insist(relay: Relay, chain: Chain, round: u64) -> String {
    let start = Instant::now();
    loop {
        let patience = start.elapsed().saturating_mul(2).clamp(PATIENCE, MOST_PATIENCE);
        if let Some(signature) = relay.signature(chain.clone(), round, patience).await {
            return signature;
        }
        sleep((start.elapsed() / 8).clamp(PAUSES.0, PAUSES.1)).await;
    }
}
