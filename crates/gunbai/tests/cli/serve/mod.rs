mod harness;
mod phases;
mod requests;
mod starting;
