//! Meeting one request with its messages.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use gunbai_ask::{Budget, Limits, Measure};

use crate::answers::{Asking, Found, Loaded, has_figures, measure};
use crate::protocol::{Accuracy, Failure, Limit, Message, Program, Question, Reply, Request};
use crate::sheet::Sheet;
use crate::{doubts, examples, offers, recipe};

/// Odds that take longer than this are first shown as the bounds that are known by then.
const TIME_FOR_BOUNDS: Duration = Duration::from_secs(1);
/// How long fractions are sought once the decimals are known, unless the user has asked for them.
const TIME_FOR_FRACTIONS: Duration = Duration::from_secs(3);
const NO_FRACTIONS: &str = "exact fractions take longer here, so these are decimals";

/// It keeps the last game, with what has been solved of it.
pub struct Engine {
    limits: Limits,
    loaded: Loaded,
}

/// Where the messages of one request go. Progress comes from another thread, and must not follow the last message.
#[derive(Clone)]
struct Outlet(Arc<Mutex<Option<Sender>>>);

type Sender = Box<dyn Fn(&str) + Send>;

impl Engine {
    /// Each request gets these limits anew.
    pub fn new(limits: Limits) -> Self {
        Self { limits, loaded: Loaded::default() }
    }

    /// Calls `send` with each [`Message`] for a [`Request`], as one line of JSON without its line break.
    pub fn reply(&mut self, request: &str, send: impl Fn(&str) + Send + 'static) {
        let outlet = Outlet(Arc::new(Mutex::new(Some(Box::new(send)))));
        let last = match serde_json::from_str(request) {
            Ok(request) => self.meet(request, &outlet),
            Err(error) => Err(Failure::plain(format!("this is not a request: {error}"))),
        };
        outlet.send(&last.unwrap_or_else(|failure| Message::Failure(*failure)));
    }

    /// The last message for a request whose engine has died, as one does if the system has no more memory.
    pub fn lost() -> String {
        let failure =
            Failure::too_large("the solver has stopped, perhaps for lack of memory".into());
        serde_json::to_string(&Message::Failure(*failure)).expect("every message can be written")
    }

    fn meet(&mut self, request: Request, outlet: &Outlet) -> Result<Message, Box<Failure>> {
        Ok(match request {
            Request::Library => Message::Library(examples::library()),
            Request::Outline { program } => {
                let budget = outlet.budget(self.limits);
                Message::Outline(offers::outline(&Sheet::read(&program)?, &budget)?)
            }
            Request::Ask { program, question } => {
                Message::Reply(self.ask(&program, &question, outlet)?)
            }
        })
    }

    fn ask(
        &mut self,
        program: &Program,
        question: &Question,
        outlet: &Outlet,
    ) -> Result<Reply, Box<Failure>> {
        let (sheet, limits) = (&Sheet::read(program)?, self.limits);
        let recipe = Some(recipe::of(sheet, question, question.accuracy == Accuracy::Exact));
        outlet.send(&Message::Progress { positions: 0, recipe });
        // The reply, and whether a limit cut it short.
        let mut attempt = |is_exact, most_time: Option<Duration>| {
            let time = limits.time.into_iter().chain(most_time).min();
            let budget = &outlet.budget(Limits { time, ..limits });
            let found = Asking { sheet, question, is_exact, budget }.answer(&mut self.loaded);
            let recipe = recipe::of(sheet, question, is_exact);
            match found {
                Ok(Found { answer, scoring, notes, is_cut_short }) => {
                    let warnings = doubts::of_question(sheet, question);
                    Ok((Reply { answer, scoring, warnings, notes, recipe }, is_cut_short))
                }
                Err(failure) => Err(Box::new(Failure { recipe: Some(recipe), ..*failure })),
            }
        };
        if matches!(question.accuracy, Accuracy::Exact | Accuracy::Residue)
            || !has_figures(question)
        {
            return Ok(attempt(question.accuracy != Accuracy::Decimal, None)?.0);
        }
        // Only odds have bounds that close in, and so say something before they are done.
        let first_time = Some(TIME_FOR_BOUNDS).filter(|_| measure(question) == Some(Measure::Odds));
        let (mut decimals, is_cut_short) = match attempt(false, first_time) {
            Ok((bounds, true)) if first_time.is_some() => {
                outlet.send(&Message::Early(Reply { notes: Vec::new(), ..bounds }));
                attempt(false, None)?
            }
            Err(failure) if first_time.is_some() && failure.limit == Some(Limit::Time) => {
                attempt(false, None)?
            }
            answered => answered?,
        };
        if question.accuracy == Accuracy::Decimal || is_cut_short {
            return Ok(decimals);
        }
        outlet.send(&Message::Early(decimals.clone()));
        let fractions = attempt(true, Some(TIME_FOR_FRACTIONS));
        decimals.notes.push(NO_FRACTIONS.into());
        Ok(fractions.map_or(decimals, |(reply, _)| reply))
    }
}

impl Outlet {
    fn budget(&self, limits: Limits) -> Budget {
        let outlet = self.clone();
        Budget::reporting(limits, move |positions| {
            outlet.send(&Message::Progress { positions, recipe: None })
        })
    }

    fn send(&self, message: &Message) {
        let json = serde_json::to_string(message).expect("every message can be written");
        let mut sender = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        sender.iter().for_each(|send| send(&json));
        if !matches!(message, Message::Progress { .. } | Message::Early(_)) {
            *sender = None;
        }
    }
}
