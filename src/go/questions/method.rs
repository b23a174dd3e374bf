//! Choosing between the transfer matrix and frontier-based search, by their estimated work and memory.

use super::forecast::announce;
use crate::Result;
use crate::go::classic::FrontierSearch;
use crate::go::problem::{Component, Components, Cost, Question};
use crate::go::transfer::{Schedule, SweepPlan, rough_work};
use crate::runtime::Job;

/// On an open rectangle that is wider than this, no order of the points is better than row by row.
const WIDEST_OPEN_FOR_SEARCH: usize = 4;

/// Which method to choose.
#[derive(Clone, Copy)]
pub(super) enum Preference {
    Fastest,
    TransferMatrix,
    #[cfg(test)]
    FrontierSearch,
}

/// The way to answer a question about one component.
pub(super) enum Method<'a> {
    TransferMatrix(Box<SweepPlan<'a>>),
    FrontierSearch(FrontierSearch<'a>),
}

impl<'a> Method<'a> {
    pub fn choose(
        job: &'a Job<'a>,
        component: &'a Component,
        question: Question,
        preference: Preference,
    ) -> Result<Self> {
        let search = match preference {
            Preference::Fastest => faster_search(job, component, question)?,
            Preference::TransferMatrix => None,
            #[cfg(test)]
            Preference::FrontierSearch => FrontierSearch::find(job, component, question, || f64::MAX)?,
        };
        match search {
            Some(search) => Ok(Self::FrontierSearch(search)),
            None => Ok(Self::TransferMatrix(Box::new(SweepPlan::new(job, component, question)?))),
        }
    }

    /// What the method takes, or its refusal. The transfer matrix would need so many `moduli`.
    fn cost(&self, job: &'a Job<'a>, moduli: usize) -> Result<Cost> {
        match self {
            Self::TransferMatrix(plan) => Ok(Schedule::new(job, plan, moduli)?.cost()),
            Self::FrontierSearch(search) => search.require_memory().map(|()| search.cost),
        }
    }
}

/// The method for each distinct component, after their costs have been [`announce`]d. `moduli` tells how many the
/// transfer matrix would need for a component.
pub(super) fn choose_and_announce<'a>(
    job: &'a Job<'a>,
    components: &'a Components,
    question: Question,
    preference: Preference,
    moduli: impl Fn(&Component) -> usize,
) -> Result<Vec<Method<'a>>> {
    let choose = |component| Method::choose(job, component, question, preference);
    let methods: Vec<_> = components.distinct.iter().map(choose).collect::<Result<_>>()?;
    let costs = methods.iter().zip(&components.distinct).map(|(method, component)| method.cost(job, moduli(component)));
    announce(job, &costs.collect::<Result<Vec<_>>>()?)?;
    Ok(methods)
}

/// A search that is faster than the transfer matrix, unless the search does not fit in memory and the other might.
fn faster_search<'a>(
    job: &'a Job<'a>,
    component: &Component,
    question: Question,
) -> Result<Option<FrontierSearch<'a>>> {
    if component.open_width().is_some_and(|width| width > WIDEST_OPEN_FOR_SEARCH) {
        return Ok(None);
    }
    let Some(search) = FrontierSearch::find(job, component, question, || rough_work(component, question))? else {
        return Ok(None);
    };
    // All ranks must choose the same method.
    let fits_by_rank = job.control().cluster().gather(&[u32::from(search.cost.bytes <= job.memory_left() as f64)])?;
    let least_for_transfer_matrix = component.most_patterns() * size_of::<u32>() as f64;
    Ok((!fits_by_rank.concat().contains(&0) || search.cost.bytes <= least_for_transfer_matrix).then_some(search))
}
