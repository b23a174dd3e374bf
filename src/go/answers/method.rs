//! The way to answer a question about one region.

use super::shortcut::Shortcut;
use crate::Result;
use crate::go::frontier::Frontier;
use crate::go::question::Question;
use crate::go::sweep::{Cost, Plan, Region, Schedule};
use crate::runtime::Job;

pub(super) enum Method<'a> {
    Sweep(Box<Plan<'a>>),
    Frontier(Frontier<'a>),
}

impl<'a> Method<'a> {
    /// A sweep, unless `shortcut` finds a frontier.
    pub fn new(job: &'a Job<'a>, region: &'a Region, question: Question, shortcut: Shortcut) -> Result<Self> {
        match shortcut(job, region, question)? {
            Some(frontier) => Ok(Self::Frontier(frontier)),
            None => Ok(Self::Sweep(Box::new(Plan::new(job, region, question)?))),
        }
    }

    /// What it takes, if a sweep has that many `channels`, or its refusal.
    pub fn cost(&self, job: &'a Job<'a>, channels: usize) -> Result<Cost> {
        match self {
            Self::Sweep(plan) => Ok(Schedule::new(job, plan, channels)?.cost()),
            Self::Frontier(frontier) => frontier.require_memory().map(|()| Cost::serial(frontier.bytes, frontier.work)),
        }
    }
}
