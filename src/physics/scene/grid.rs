//! Cells at least a diameter wide, so that a ball can touch only those in the cells around its own.
//!
//! The planes between cells follow the balls' quantiles, so a distant ball does not stretch them.
//! Along an axis on which the balls are free to fly apart, each plane moves at the same quantile of
//! their velocities. Cells then only widen, and every ball comes to stay in one, with few others.
//! The outermost cells have no end, so a ball that escapes soon has no more events. A few
//! giants would make every cell wide, so they are in none, and are near every ball.

use super::{clock::Time, flight::Flight, world::World};

const CELLS_PER_BALL: f64 = 3.0;

/// Fewer balls than this are quicker in one cell.
const MIN_BALLS: usize = 16;

const MAX_GIANTS: usize = 2_000;

const NONE: u32 = u32::MAX;

/// A side of a cell.
#[derive(Clone, Copy, Default)]
pub struct Face {
    pub axis: u8,
    pub is_upper: bool,
}

/// A plane between cells, as it is when the grid is laid out.
#[derive(Clone, Copy)]
struct Plane {
    place: f64,
    speed: f64,
}

/// A plane as it is at some time, along its axis.
pub struct Boundary {
    pub place: f64,
    pub speed: f64,
    pub acceleration: f64,
}

#[derive(Default)]
pub struct Grid {
    /// When it was laid out, in s.
    start: f64,
    /// On each axis whose planes move, their acceleration.
    accelerations: [Option<f64>; 3],
    /// In 1D a ball's neighbours are the one before and the one after, and there are no cells.
    is_line: bool,
    /// On each axis, rising from −∞ to ∞.
    planes: [Vec<Plane>; 3],
    /// A ball leaves its cell only once it is this far outside, so that it cannot dither.
    margin: f64,
    strides: [usize; 3],
    /// From a cell to those around it, itself included; and to those beyond each face.
    around: Vec<isize>,
    beyond: [[Vec<isize>; 2]; 3],
    /// The first ball of each cell, and the next in the same cell of each ball.
    first: Vec<u32>,
    next: Vec<u32>,
    first_giant: u32,
    is_giant: Vec<bool>,
    /// Each ball's slab on each axis.
    slabs: Vec<[u32; 3]>,
}

impl Grid {
    pub fn new(world: &World, now: Time) -> Self {
        let flights: Vec<Flight> = world.flights.iter().map(|flight| flight.at(now)).collect();
        let diameter = 2.0 * largest_in_cells(&flights, world.dimensions);
        let margin = (0.002 * diameter).max(1e3 * world.scales.touching_gap());
        let is_line = world.dimensions == 1;
        let has_cells = !is_line && diameter > 0.0 && flights.len() >= MIN_BALLS;
        let accelerations =
            [0, 1, 2].map(|axis| if has_cells { free_acceleration(world, axis) } else { None });
        let planes = planes(if has_cells { &flights } else { &[] }, diameter + 4.0 * margin);

        // An axis with several slabs has an empty one added at each end.
        let mut grid = Self {
            start: now.seconds(),
            accelerations,
            is_line,
            margin,
            first_giant: NONE,
            ..Self::default()
        };
        let (mut steps, mut cells) = (vec![[0; 3]], 1);
        for axis in (0..3).filter(|&axis| planes[axis].len() > 2) {
            (grid.strides[axis], cells) = (cells, cells * (planes[axis].len() + 1));
            let moved = |step: [isize; 3], by| {
                std::array::from_fn(|i| if i == axis { by } else { step[i] })
            };
            steps = [-1, 0, 1]
                .iter()
                .flat_map(|&by| steps.iter().map(move |&step| moved(step, by)))
                .collect();
        }
        // Points never meet.
        for step in steps.into_iter().filter(|_| diameter > 0.0 && !is_line) {
            let offset = (0..3).map(|axis| step[axis] * grid.strides[axis].cast_signed()).sum();
            grid.around.push(offset);
            for axis in (0..3).filter(|&axis| step[axis] != 0) {
                grid.beyond[axis][usize::from(step[axis] > 0)].push(offset);
            }
        }
        let slab = |planes: &[Plane], x: f64| {
            planes[1..planes.len() - 1].partition_point(|plane| plane.place <= x) as u32
        };
        let slabs =
            |flight: &Flight| [0, 1, 2].map(|axis| slab(&planes[axis], flight.position[axis]));
        grid.slabs = flights.iter().map(slabs).collect();
        (grid.first, grid.next, grid.planes) =
            (vec![NONE; cells], vec![NONE; flights.len()], planes);
        grid.is_giant =
            flights.iter().map(|flight| 2.0 * flight.radius > diameter && !is_line).collect();
        for ball in world.balls().filter(|_| !is_line) {
            if grid.is_giant[ball] {
                grid.next[ball] = std::mem::replace(&mut grid.first_giant, ball as u32);
            } else {
                grid.insert(ball);
            }
        }
        grid
    }

    /// Visits the other balls around a ball, or with a face only those beyond that face of its cell.
    #[inline(always)]
    pub fn for_each_near(&self, ball: usize, face: Option<Face>, mut visit: impl FnMut(usize)) {
        if self.is_giant[ball] {
            return (0..self.next.len()).filter(|&other| other != ball).for_each(visit);
        }
        // The lists still to be walked. Keeping them without branches is quicker by a tenth.
        let (mut lists, mut count) = ([NONE; 29], 0);
        let mut keep = |first: u32| {
            lists[count] = first;
            count += usize::from(first != NONE);
        };
        if self.is_line {
            keep((ball as u32).checked_sub(1).unwrap_or(NONE));
            keep(if ball + 1 < self.next.len() { ball as u32 + 1 } else { NONE });
        }
        keep(if face.is_none() { self.first_giant } else { NONE });
        let offsets = match face {
            Some(Face { axis, is_upper }) => &self.beyond[usize::from(axis)][usize::from(is_upper)],
            None => &self.around,
        };
        let cell = self.cell(ball);
        offsets.iter().for_each(|&offset| keep(self.first[cell.wrapping_add_signed(offset)]));
        while count > 0 {
            let other = lists[count - 1] as usize;
            lists[count - 1] = self.next[other];
            count -= usize::from(self.next[other] == NONE);
            if other != ball {
                visit(other);
            }
        }
    }

    /// The least or the greatest coordinate that a ball can have in its cell.
    #[inline(always)]
    pub fn boundary(&self, ball: usize, face: Face, now: Time) -> Boundary {
        let axis = usize::from(face.axis);
        let Plane { place, speed } =
            self.planes[axis][self.slabs[ball][axis] as usize + usize::from(face.is_upper)];
        let place = if face.is_upper { place + self.margin } else { place - self.margin };
        let Some(acceleration) = self.accelerations[axis] else {
            return Boundary { place, speed: 0.0, acceleration: 0.0 };
        };
        let elapsed = now.since(Time::at(self.start));
        let gain = acceleration * elapsed;
        Boundary {
            place: place + (speed + gain * 0.5) * elapsed,
            speed: speed + gain,
            acceleration,
        }
    }

    pub fn has_moving_planes(&self) -> bool {
        self.accelerations.iter().any(Option::is_some)
    }

    /// Whether a ball has other cells to go to along an axis.
    pub fn can_cross(&self, ball: usize, axis: usize) -> bool {
        self.strides[axis] > 0 && !self.is_giant[ball]
    }

    /// Moves a ball to the cell beyond a face.
    pub fn cross(&mut self, ball: usize, face: Face) {
        let (cell, rest) = (self.cell(ball), self.next[ball]);
        let mut earlier = self.first[cell] as usize;
        if earlier == ball {
            self.first[cell] = rest;
        } else {
            while self.next[earlier] as usize != ball {
                earlier = self.next[earlier] as usize;
            }
            self.next[earlier] = rest;
        }
        let slab = &mut self.slabs[ball][usize::from(face.axis)];
        *slab = if face.is_upper { *slab + 1 } else { *slab - 1 };
        self.insert(ball);
    }

    fn insert(&mut self, ball: usize) {
        let cell = self.cell(ball);
        self.next[ball] = std::mem::replace(&mut self.first[cell], ball as u32);
    }

    fn cell(&self, ball: usize) -> usize {
        (0..3).map(|axis| (self.slabs[ball][axis] as usize + 1) * self.strides[axis]).sum()
    }
}

/// The radius above which a ball is a giant. Each giant is one more partner to try, and so is each
/// ball in cells that are wider than most balls need.
fn largest_in_cells(flights: &[Flight], dimensions: usize) -> f64 {
    let mut radii: Vec<f64> = flights.iter().map(|flight| flight.radius).collect();
    radii.sort_unstable_by(|a, b| b.total_cmp(a));
    let median = radii.get(radii.len() / 2).copied().unwrap_or_default();
    let partners = |(giants, radius): &(usize, f64)| {
        let width = if *radius > median { radius / median } else { 1.0 };
        *giants as f64 + 2.0 * width.powi(dimensions as i32)
    };
    let choices = radii.into_iter().enumerate().take(MAX_GIANTS + 1);
    choices.min_by(|a, b| partners(a).total_cmp(&partners(b))).map_or(0.0, |(_, radius)| radius)
}

/// If the balls are free to fly apart along an axis, the acceleration that they share on it.
fn free_acceleration(world: &World, axis: usize) -> Option<f64> {
    // A peg has no forecasts, and so could not follow its cell.
    if axis >= world.dimensions || !world.flights.iter().all(|flight| flight.is_movable) {
        return None;
    }
    let is_faced = |sign: f64| world.walls.iter().any(|wall| sign * wall.normal.get()[axis] > 0.0);
    let gravity = world.gravity[axis];
    let is_held = is_faced(1.0) && is_faced(-1.0) || gravity != 0.0 && is_faced(-gravity);
    (!is_held).then_some(gravity)
}

/// An axis with little room leaves its share of the cells to the others.
fn planes(flights: &[Flight], width: f64) -> [Vec<Plane>; 3] {
    let mut axes = [0, 1, 2].map(|axis| {
        let mut places: Vec<f64> = flights.iter().map(|flight| flight.position[axis]).collect();
        places.sort_unstable_by(f64::total_cmp);
        let extent = places.last().zip(places.first()).map_or(0.0, |(last, first)| last - first);
        (extent, axis, places)
    });
    axes.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut all = [(); 3].map(|()| vec![Plane { place: f64::NEG_INFINITY, speed: 0.0 }]);
    let mut cells = CELLS_PER_BALL * flights.len() as f64;
    for ((extent, axis, places), axes_left) in axes.into_iter().zip([3.0, 2.0, 1.0]) {
        let (planes, count) =
            (&mut all[axis], cells.powf(1.0 / axes_left).min(extent / width) as usize);
        let mut speeds: Vec<f64> = flights.iter().map(|flight| flight.velocity[axis]).collect();
        speeds.sort_unstable_by(f64::total_cmp);
        for index in 1..count {
            let rank = index * places.len() / count;
            let place = places[rank].max(planes[planes.len() - 1].place + width);
            if place <= places[places.len() - 1] {
                planes.push(Plane { place, speed: speeds[rank] });
            }
        }
        cells /= planes.len() as f64;
        planes.push(Plane { place: f64::INFINITY, speed: 0.0 });
    }
    all
}
