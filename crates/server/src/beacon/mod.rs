//! Asking drand's relays, all at once, and trusting none of them.

mod relay;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use gunbai_draw::Digest;
use gunbai_draw::format2::Chain;
use gunbai_evening::Refusal;
use parking_lot::Mutex;
use tokio::sync::OnceCell;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, sleep_until, timeout, timeout_at};

pub use self::relay::Relay;
use crate::aside::aside;
use crate::clock::{self, LONGEST_SLEEP, Proof};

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
/// From one check of the clock to the next, if it succeeded and if it failed. With `PATIENCE`, a
/// failed one is always repeated within five seconds.
const CHECK_AGAIN: (Duration, Duration) = (Duration::from_secs(60), Duration::from_secs(2));
/// A round that is this late is worth a word to whoever runs the server.
const WORRY: Duration = Duration::from_secs(15);

pub struct Beacon {
    relays: Vec<Relay>,
    /// The chain of new draws. Each draw keeps its own.
    chain: OnceCell<Chain>,
    clocks: Mutex<HashMap<Digest, Arc<ChainClock>>>,
    /// Held to check a visitor's signature, so that false ones cannot take every processor.
    verifying: tokio::sync::Mutex<()>,
}

/// All draws on one chain share it.
#[derive(Default)]
struct ChainClock {
    proof: Mutex<Option<Proof>>,
    /// Held by the one draw that checks the clock for all.
    checking: tokio::sync::Mutex<()>,
}

impl Beacon {
    /// Quicknet on its public relays, unless `relays` names others. It contacts none of them yet.
    pub fn new(mut relays: Vec<Relay>) -> Self {
        let chain = relays.is_empty().then(Chain::quicknet);
        if let Some(chain) = &chain {
            let relay =
                |host| Relay::new(&format!("{host}/{}", chain.hash())).expect("it is an address");
            relays = PUBLIC_RELAYS.map(relay).into();
        }
        let (clocks, verifying) = (Mutex::default(), Default::default());
        Self { relays, chain: OnceCell::new_with(chain), clocks, verifying }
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

    /// The Unix time in milliseconds that rounds of `chain` have proved to have passed, or 0.
    pub fn proved_millis(&self, chain: &Chain) -> u64 {
        self.clock(chain).proof.lock().map_or(0, Proof::millis)
    }

    /// Whether `signature` is that of `round`. If so, the round is known to be out from now on.
    pub async fn accept(&self, chain: &Chain, round: u64, signature: String) -> bool {
        let (_turn, own_chain) = (self.verifying.lock().await, chain.clone());
        let is_signed = aside(move || own_chain.signed(round, &signature)).await;
        if is_signed {
            self.note(chain, round);
        }
        is_signed
    }

    /// Asks the relays for their latest rounds. False if none proved one.
    pub async fn check_clock(&self, chain: &Chain) -> bool {
        let latest =
            self.ask_all(|relay| relay.latest(chain.clone(), PATIENCE)).await.into_iter().max();
        latest.inspect(|&round| self.note(chain, round)).is_some()
    }

    /// Never returns. However many call it for a chain, only one of them asks the relays.
    pub async fn keep_checking_clock(&self, chain: &Chain) {
        let clock = self.clock(chain);
        let _turn = clock.checking.lock().await;
        loop {
            let start = Instant::now();
            let pause = if self.check_clock(chain).await { CHECK_AGAIN.0 } else { CHECK_AGAIN.1 };
            sleep_until(start + pause).await;
        }
    }

    /// The signature of `round`, however long that takes. `known` is a time that has passed.
    pub async fn signature(&self, chain: &Chain, round: u64, known: Proof) -> String {
        // A relay's "not yet" may be cached, so nothing is asked before its time.
        let its_time = async {
            let now = || clock::now().millis.max(known.millis()).max(self.proved_millis(chain));
            while let Some(left) = chain.due(round).saturating_mul(1000).checked_sub(now()) {
                sleep(LONGEST_SLEEP.min(Duration::from_millis(left))).await;
            }
        };
        tokio::select! {
            biased;
            () = its_time => {}
            () = self.keep_checking_clock(chain) => {}
        }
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

    fn note(&self, chain: &Chain, round: u64) {
        let (clock, new) = (self.clock(chain), Proof::past(chain.due(round)));
        let mut proof = clock.proof.lock();
        *proof = proof.filter(|old| old.millis() > new.millis()).or(Some(new));
    }

    fn clock(&self, chain: &Chain) -> Arc<ChainClock> {
        self.clocks.lock().entry(chain.hash()).or_default().clone()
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
