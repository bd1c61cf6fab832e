//! Where a function of one number meets a target, or is largest. It may have gaps and jumps.
//!
//! A grid shows where to look, so a feature that is narrower than one of its steps can be missed.

const STEPS: usize = 400;
/// No search evaluates the function more often than this.
const BUDGET: usize = 40_000;
/// Bisection and golden sections stop at neighbouring doubles, or after this many steps.
const MAX_STEPS: usize = 80;
/// How many of the grid's peaks are climbed in a search for the highest.
const PEAKS: usize = 8;
/// Relative to the function's size: a value that is 0 but for rounding, and one that counts as a root.
const ROUNDING: f64 = 1e-13;
const NEAR: f64 = 1e-9;
/// What is left at a crossing, as a share of the change over one step of the grid. A jump leaves more.
const CROSSING: f64 = 1e-5;
/// The middle of a smooth valley is found between the two places where it is this much higher.
const RISE: f64 = 1e-11;

/// The function needed more than the [`BUDGET`].
pub struct Exhausted;

type Sample = (f64, Option<f64>);

pub struct Profile<'a> {
    function: &'a mut dyn FnMut(f64) -> Option<f64>,
    evaluations: usize,
    /// The grid, and the last value before each gap.
    samples: Vec<Sample>,
}

impl<'a> Profile<'a> {
    pub fn new(function: &'a mut dyn FnMut(f64) -> Option<f64>, low: f64, high: f64) -> Self {
        let shares = || (0..=STEPS).map(|step| step as f64 / STEPS as f64);
        let mut grid = Vec::from_iter(shares().map(|share| low * (1.0 - share) + high * share));
        // A range of many decades has as much to show at its small end.
        if low >= 0.0 && high > 100.0 * low {
            let least = low.max(high * 1e-9);
            grid.extend(
                shares()
                    .step_by(4)
                    .map(|share| least * (high / least).powf(share))
                    .filter(|&x| x < high * 0.01),
            );
            grid.sort_by(f64::total_cmp);
            grid.dedup();
        }
        let mut curve = Self { function, evaluations: 0, samples: Vec::new() };
        for x in grid {
            let sample = (x, curve.at(x));
            if let Some(&last) =
                curve.samples.last().filter(|last| last.1.is_some() != sample.1.is_some())
            {
                let (inside, outside) = if last.1.is_some() { (last.0, x) } else { (x, last.0) };
                let (edge, _) = curve.bisect(inside, outside, &|y| y.is_some());
                if edge != inside {
                    let value = curve.at(edge);
                    curve.samples.push((edge, value));
                }
            }
            curve.samples.push(sample);
        }
        curve
    }

    fn at(&mut self, x: f64) -> Option<f64> {
        self.evaluations += 1;
        if self.evaluations > BUDGET { None } else { (self.function)(x).filter(|y| y.is_finite()) }
    }

    pub fn samples(&self) -> &[Sample] {
        &self.samples
    }

    /// The least and the greatest value on the grid.
    pub fn extent(&self) -> Option<[f64; 2]> {
        let values = self.samples.iter().filter_map(|sample| sample.1);
        values.map(|y| [y, y]).reduce(|[low, high], [y, _]| [low.min(y), high.max(y)])
    }

    /// The last place from `inside` toward `outside` where the test holds, and the first where it does not.
    fn bisect(
        &mut self,
        mut inside: f64,
        mut outside: f64,
        holds: &dyn Fn(Option<f64>) -> bool,
    ) -> (f64, f64) {
        for _ in 0..MAX_STEPS {
            let middle = f64::midpoint(inside, outside);
            if middle == inside || middle == outside {
                break;
            }
            if holds(self.at(middle)) { inside = middle } else { outside = middle }
        }
        (inside, outside)
    }

    /// The lowest point of `cost` between two places, given a lower one at `best`.
    fn descend(
        &mut self,
        [mut low, mut best, mut high]: [f64; 3],
        cost: &dyn Fn(Option<f64>) -> f64,
    ) -> (f64, f64) {
        const GOLDEN: f64 = 0.381_966_011_250_105;
        let ends = [low, high];
        let mut least = cost(self.at(best));
        for _ in 0..MAX_STEPS {
            let far = if high - best > best - low { high } else { low };
            let x = best + GOLDEN * (far - best);
            let value = cost(self.at(x));
            match (value < least, x > best) {
                (true, true) => (low, best, least) = (best, x, value),
                (true, false) => (high, best, least) = (best, x, value),
                (false, true) => high = x,
                (false, false) => low = x,
            }
        }
        // At a smooth extreme, rounding hides half the digits of its place, but not of where it rises.
        let costs = ends.map(|end| cost(self.at(end)));
        let level = least + RISE * least.abs().max(costs[0].min(costs[1]).abs());
        if costs.iter().all(|&cost| cost > level) {
            let [left, right] = ends.map(|end| self.bisect(best, end, &|y| cost(y) <= level).0);
            let middle = f64::midpoint(left, right);
            if cost(self.at(middle)) <= level {
                best = middle;
            }
        }
        (best, least)
    }

    /// The sample of this index between its neighbours, if `cost` is lowest there.
    fn valley(&self, index: usize, cost: &dyn Fn(Option<f64>) -> f64) -> Option<[f64; 3]> {
        let around = [index.saturating_sub(1), index, (index + 1).min(self.samples.len() - 1)];
        let [before, here, after] = around.map(|index| self.samples[index]);
        let own = cost(here.1);
        let is_lowest =
            own.is_finite() && (index == 0 || own < cost(before.1)) && own <= cost(after.1);
        is_lowest.then_some([before.0, here.0, after.0])
    }

    /// Where `sign` times the function is greatest.
    pub fn extreme(&mut self, sign: f64) -> Option<f64> {
        let cost = move |y: Option<f64>| y.map_or(f64::INFINITY, |y| -sign * y);
        let valley = |index: usize| Some((cost(self.samples[index].1), self.valley(index, &cost)?));
        let mut valleys = Vec::from_iter((0..self.samples.len()).filter_map(valley));
        valleys.sort_by(|x, y| x.0.total_cmp(&y.0));
        let mut best: Option<(f64, f64)> = None;
        for (_, valley) in valleys.into_iter().take(PEAKS) {
            let (x, least) = self.descend(valley, &cost);
            if best.is_none_or(|(_, earlier)| least < earlier - ROUNDING * earlier.abs()) {
                best = Some((x, least));
            }
        }
        let (x, least) = best?;
        Some(self.shortened(x, &|y| cost(y) <= least + ROUNDING * least.abs()))
    }

    /// `x` with ten digits, if the test holds for that too.
    fn shortened(&mut self, x: f64, holds: &dyn Fn(Option<f64>) -> bool) -> f64 {
        let width = self.samples.last().map_or(0.0, |last| last.0 - self.samples[0].0);
        let short =
            if x.abs() < 1e-10 * width { 0.0 } else { format!("{x:.9e}").parse().unwrap_or(x) };
        if holds(self.at(short)) { short } else { x }
    }

    /// Where `miss` of the function crosses or touches 0, or starts or stops being 0, in rising order.
    pub fn roots(&mut self, miss: &dyn Fn(f64) -> f64) -> Result<Vec<f64>, Exhausted> {
        let mut sizes = Vec::from_iter(
            self.samples
                .iter()
                .filter_map(|sample| Some(sample.1?.abs().max(miss(sample.1?).abs()))),
        );
        sizes.sort_by(f64::total_cmp);
        // The median, as a pole or a range of many decades has huge values.
        sizes.retain(|&size| size > 0.0);
        let size = sizes.get(sizes.len() / 2).copied().unwrap_or(0.0);
        let is_zero = |y: Option<f64>| y.is_some_and(|y| miss(y).abs() <= ROUNDING * size);
        let samples = self.samples.clone();
        let mut roots = Vec::new();
        for (index, &(x, y)) in samples.iter().enumerate() {
            let neighbours =
                [index.checked_sub(1), Some(index + 1)].map(|index| samples.get(index?).copied());
            if is_zero(y) {
                let is_level = neighbours.iter().flatten().any(|other| is_zero(other.1));
                if !is_level {
                    roots.push(x);
                }
                for other in
                    neighbours.iter().flatten().filter(|other| is_level && !is_zero(other.1))
                {
                    roots.push(self.bisect(x, other.0, &is_zero).0);
                }
                continue;
            }
            let Some(own) = y.map(miss) else { continue };
            let cost = |y: Option<f64>| y.map_or(f64::INFINITY, |y| miss(y) * own.signum());
            if let Some((next, _)) =
                neighbours[1].filter(|next| cost(next.1) < 0.0 && !is_zero(next.1))
            {
                roots.extend(self.crossing(x, next, &cost));
            } else if let Some(valley) = self.valley(index, &cost) {
                let (lowest, least) = self.descend(valley, &cost);
                let [before, _, after] = valley;
                if least < -NEAR * size {
                    roots.extend(
                        [before, after]
                            .into_iter()
                            .filter_map(|end| self.crossing(end, lowest, &cost)),
                    );
                } else if least <= NEAR * size {
                    let is_level = is_zero(self.at(lowest + 1e-3 * (after - before)));
                    let ends = if is_level { vec![before, after] } else { vec![lowest] };
                    roots.extend(ends.into_iter().map(|end| self.bisect(lowest, end, &is_zero).0));
                }
            }
        }
        let roots = roots.into_iter().map(|root| self.shortened(root, &is_zero)).collect();
        self.finish(roots)
    }

    /// The root between a place where `cost` is positive and one where it is negative, unless it jumps.
    fn crossing(
        &mut self,
        above: f64,
        below: f64,
        cost: &dyn Fn(Option<f64>) -> f64,
    ) -> Option<f64> {
        let change = cost(self.at(above)) - cost(self.at(below));
        let (inside, outside) = self.bisect(above, below, &|y| cost(y) > 0.0);
        let [first, second] = [inside, outside].map(|x| cost(self.at(x)).abs());
        let is_root = first.min(second) <= CROSSING * change && first.min(second).is_finite();
        (is_root && change.is_finite()).then_some(if first < second { inside } else { outside })
    }

    /// Where a function of whole numbers starts or stops being `target`, on the side where it is.
    pub fn edges(&mut self, target: f64) -> Result<Vec<f64>, Exhausted> {
        let mut edges = Vec::new();
        let mut open = Vec::from_iter(self.samples.windows(2).map(|pair| [pair[0], pair[1]]));
        while let Some([left, right]) = open.pop() {
            let (Some(first), Some(second)) = (left.1, right.1) else {
                edges.extend(
                    [left, right].iter().filter(|end| end.1 == Some(target)).map(|end| end.0),
                );
                continue;
            };
            if first == second || !(first.min(second)..=first.max(second)).contains(&target) {
                continue;
            }
            let (last, next) = self.bisect(left.0, right.0, &|y| y == left.1);
            let after = (next, self.at(next));
            if first == target {
                edges.push(last);
            } else if after.1 == Some(target) {
                edges.push(next);
            }
            open.push([after, right]);
        }
        self.finish(edges)
    }

    fn finish(&self, mut places: Vec<f64>) -> Result<Vec<f64>, Exhausted> {
        places.sort_by(f64::total_cmp);
        places.dedup_by(|x, y| (*x - *y).abs() <= 1e-12 * x.abs());
        if self.evaluations > BUDGET { Err(Exhausted) } else { Ok(places) }
    }
}
