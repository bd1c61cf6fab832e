//! Newton's law at several smooth contacts at once.
//!
//! No impulse is negative, each contact parts at no less than its target, and at exactly that where
//! it carries load. The velocities are unique: they are the nearest, in kinetic energy, that reach
//! every target. This finds them by the dual active-set method of Goldfarb and Idnani (1983).

mod skyline;

use self::skyline::Skyline;

/// Each step raises the energy, so none repeats. This many operations only bound the time.
const MAX_WORK: usize = 2_000_000_000;

/// What a step costs beyond its arithmetic, for each contact and for itself.
const WORK_PER_CONTACT: usize = 50;
const WORK_PER_STEP: usize = 10_000;

/// Contacts, by their index.
pub trait Contacts {
    fn count(&self) -> usize;

    /// How much faster one contact parts for a unit impulse at another.
    fn coupling(&self, first: usize, second: usize) -> f64;

    /// No contact before this one is coupled to that one.
    fn first_coupled(&self, contact: usize) -> usize;

    /// How far each contact is short of its target under these loads, and how much is rounding.
    fn shortfalls(&self, loads: &[Load]) -> (Vec<f64>, f64);

    /// A contact that keeps under this share of its own coupling, with the loaded ones held, adds
    /// nothing to them.
    fn pivot_tolerance(&self) -> f64;

    /// The most contacts that can be independent.
    fn max_rank(&self) -> usize;
}

#[derive(Clone, Copy)]
pub struct Load {
    pub contact: usize,
    pub impulse: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Failure {
    /// No velocities reach every target.
    Contradiction,
    WorkLimit,
}

pub struct Solver<'a, C> {
    contacts: &'a C,
    /// In the order of the contacts.
    pub loads: Vec<Load>,
    work: usize,
}

impl<'a, C: Contacts> Solver<'a, C> {
    pub fn new(contacts: &'a C) -> Self {
        Self { contacts, loads: Vec::new(), work: 0 }
    }

    /// Starts from every contact that can reach its target by pushing, which saves most steps.
    pub fn load_all(&mut self) -> Result<(), Failure> {
        let (shortfalls, _) = self.contacts.shortfalls(&[]);
        self.loads = (0..shortfalls.len()).map(|contact| Load { contact, impulse: 0.0 }).collect();
        loop {
            let impulses = self.impulses_for(|contact| shortfalls[contact])?;
            self.loads.iter_mut().zip(&impulses).for_each(|(load, size)| load.impulse = *size);
            self.loads.retain(|load| load.impulse > 0.0);
            if self.loads.len() == impulses.len() {
                return Ok(());
            }
        }
    }

    pub fn solve(&mut self) -> Result<(), Failure> {
        loop {
            let (shortfalls, rounding) = self.contacts.shortfalls(&self.loads);
            let open = shortfalls.into_iter().enumerate().filter(|(at, _)| self.find(*at).is_err());
            match open.max_by(|a, b| a.1.total_cmp(&b.1)) {
                Some((contact, shortfall)) if shortfall > rounding => {
                    self.add(contact, shortfall)?
                }
                _ => return Ok(()),
            }
        }
    }

    /// The impulses at the loaded contacts that make each of them part faster by `change`.
    pub fn impulses_for(&mut self, change: impl Fn(usize) -> f64) -> Result<Vec<f64>, Failure> {
        let (contacts, loads) = (self.contacts, &self.loads);
        let start =
            |load: &Load| self.find(contacts.first_coupled(load.contact)).unwrap_or_else(|at| at);
        let starts: Vec<usize> = loads.iter().map(start).collect();
        let widths = starts.iter().enumerate().map(|(row, start)| row - start);
        let work =
            widths.fold(0, |work: usize, width| work.saturating_add(width.saturating_mul(width)));
        self.work =
            work.saturating_add(self.work + WORK_PER_STEP + WORK_PER_CONTACT * contacts.count());
        if self.work > MAX_WORK {
            return Err(Failure::WorkLimit);
        }
        let entry = |row: usize, column: usize| {
            contacts.coupling(loads[row].contact, loads[column].contact)
        };
        let factor = Skyline::new(&starts, entry, contacts.pivot_tolerance());
        Ok(factor.solve(loads.iter().map(|load| change(load.contact)).collect()))
    }

    fn find(&self, contact: usize) -> Result<usize, usize> {
        self.loads.binary_search_by_key(&contact, |load| load.contact)
    }

    /// Loads one more contact until it reaches its target, while the loaded ones stay at theirs.
    /// One whose load falls to zero on the way is released.
    fn add(&mut self, contact: usize, mut shortfall: f64) -> Result<(), Failure> {
        let (contacts, mut impulse) = (self.contacts, 0.0);
        let coupling = |other: usize| contacts.coupling(contact, other);
        loop {
            let relief = self.impulses_for(coupling)?;
            let loads = || self.loads.iter().zip(&relief);
            let held: f64 = loads().map(|(load, relief)| coupling(load.contact) * relief).sum();
            let gain = coupling(contact) - held;
            let is_independent = self.loads.len() < contacts.max_rank()
                && gain > contacts.pivot_tolerance() * coupling(contact);
            let enough = if is_independent { shortfall / gain } else { f64::INFINITY };
            let released = loads()
                .enumerate()
                .filter(|(_, (_, relief))| **relief > 0.0)
                .map(|(index, (load, relief))| (load.impulse / relief, index))
                .filter(|(step, _)| *step < enough)
                .min_by(|a, b| a.0.total_cmp(&b.0));

            let step = released.map_or(enough, |(step, _)| step);
            if !step.is_finite() {
                return Err(Failure::Contradiction);
            }
            self.loads.iter_mut().zip(&relief).for_each(|(load, by)| load.impulse -= step * by);
            (impulse, shortfall) = (impulse + step, shortfall - step * gain);
            match released {
                Some((_, index)) => drop(self.loads.remove(index)),
                None => {
                    let place = self.find(contact).unwrap_or_else(|place| place);
                    self.loads.insert(place, Load { contact, impulse });
                    return Ok(());
                }
            }
        }
    }
}
