//! From a scenario to a scene, with the names of its balls and walls.

use std::collections::{BTreeMap, HashMap};

use collide::{
    Ball, Body, Coefficients, Friction, Inertia, Mass, Normal, Pair, Partner, Restitution, Scene,
    Vector, Wall,
};

use super::order::needs_positions;
use crate::{
    analysis::{Warnings, setup::turning::round_inertia},
    record::{Field, Key, ROUND_BODIES, Scenario, Scope, cannot_turn, unknown_name},
    value::{AXES, Result, Value, quoted, shortest},
};

/// Some seconds of work. A scene that has not ended by then is refused, unless it sets its own limit.
pub const MAX_COLLISIONS: u64 = 10_000_000;

pub struct NamedScene {
    /// Its pairs are sorted.
    pub scene: Scene,
    pub id: Option<String>,
    pub ball_names: Vec<String>,
    wall_names: Vec<String>,
    /// Those that are known before it runs.
    pub warnings: Warnings,
    /// Whether the user chose the limit of collisions.
    pub has_limit: bool,
    /// Whether the input has an empty cell or a null for the restitution.
    pub has_blank_restitution: bool,
    /// Whether some ball's place is neither given nor set by `spacing`.
    pub has_assumed_places: bool,
    /// For each ball, whether it is free to turn but was given no inertia.
    pub lacks_inertia: Vec<bool>,
    has_restitution: bool,
}

impl NamedScene {
    pub fn new(scenario: &Scenario<'_>) -> Result<Self> {
        scenario.record.check_is_exact()?;
        if !scenario.has(Field::Bodies) {
            return Err("the scene has no bodies; give each as --ball 'm=1 v=2', or in JSON all in one object: {\"bodies\": [{\"mass\": 1, \"velocity\": 2}]}".into());
        }
        let Coefficients { restitution, friction, .. } = coefficients(scenario)?;
        let mut scene =
            Scene::new(scenario.dimension, Vec::new(), restitution.unwrap_or(Restitution::ELASTIC));
        scene.friction = friction.unwrap_or(Friction::NONE);
        scene.gravity = scenario.vector(Field::Acceleration)?.unwrap_or_default();
        scene.until = scenario.number(Field::Until);
        scene.max_collisions =
            scenario.number(Field::MaxCollisions).map_or(MAX_COLLISIONS, |most| most as u64);
        let mut setup = Self {
            scene,
            id: scenario.record.id().map(|id| id.plain().into()),
            ball_names: Vec::new(),
            wall_names: Vec::new(),
            warnings: scenario.warnings,
            has_limit: scenario.has(Field::MaxCollisions),
            has_blank_restitution: scenario.record.blank.has(Field::Restitution),
            has_assumed_places: false,
            lacks_inertia: Vec::new(),
            has_restitution: restitution.is_some(),
        };

        let mut named = HashMap::new();
        let mut has_radius = false;
        let spacing = scenario.number(Field::Spacing);
        scenario.for_each_element(Field::Bodies, |name, element| {
            setup.has_assumed_places |= spacing.is_none() && !element.has(own(Field::Position));
            has_radius |= element.has(own(Field::Radius));
            let ball = ball(element, spacing.unwrap_or(1.0) * setup.scene.balls.len() as f64)?;
            let can_turn = ball.radius > 0.0 && !ball.body.mass.is_infinite();
            setup.lacks_inertia.push(can_turn && !element.has(own(Field::Inertia)));
            claim(&mut named, name, Partner::Ball(setup.scene.balls.len()))?;
            setup.scene.balls.push(ball);
            setup.ball_names.push(name.into());
            Ok(())
        })?;
        let balls = &setup.scene.balls;
        if scenario.dimension > 1 && balls.len() > 1 && !has_radius {
            return Err("no ball has a radius, and in 2D and 3D two points never meet; give each its own, or all one, as in --default radius=0.1. For points that only hit walls, add --default radius=0".into());
        }
        if setup.has_assumed_places && !balls.is_sorted_by_key(|ball| ball.position.x) {
            return Err(needs_positions(
                "only some balls have a position, so it is not known where the others stand among them",
            ));
        }
        let mut add_wall = |name: &str, wall: Wall| {
            claim(&mut named, name, Partner::Wall(setup.scene.walls.len()))?;
            setup.scene.walls.push(wall);
            setup.wall_names.push(name.into());
            Ok(())
        };
        scenario.for_each_element(Field::Walls, |name, element| add_wall(name, wall(element)?))?;
        for (name, wall) in box_walls(scenario)? {
            add_wall(&name, wall)
                .map_err(|error| error.at(format!("wall {} of `box`", quoted(&name))))?;
        }
        let mut pairs = BTreeMap::new();
        scenario.for_each_element(Field::Pairs, |_, element| {
            setup.add_pair(element, &named, &mut pairs)
        })?;
        setup.scene.pairs = pairs.into_iter().collect();
        check_gravity(&setup.scene)?;
        if scenario.has(Field::Box) && !setup.has_limit && is_endless(&setup.scene) {
            return Err("nothing in this box loses energy, so the collisions never end; give `until` or `max_collisions`".into());
        }
        Ok(setup)
    }

    fn add_pair(
        &self,
        element: &Scenario<'_>,
        named: &HashMap<String, Partner>,
        pairs: &mut BTreeMap<Pair, Coefficients>,
    ) -> Result<()> {
        let names = element
            .record
            .between()
            .ok_or("`between` must have two names, as in A,B or [\"A\", \"floor\"]")?;
        let all =
            || Vec::from_iter(self.ball_names.iter().chain(&self.wall_names).map(String::as_str));
        let find = |name: &String| {
            named.get(name).copied().ok_or_else(|| unknown_name(name, all().into_iter()))
        };
        let both = format!("{} and {}", quoted(&names[0]), quoted(&names[1]));
        let pair = match (find(&names[0])?, find(&names[1])?) {
            (Partner::Ball(ball), other) | (other, Partner::Ball(ball))
                if other != Partner::Ball(ball) =>
            {
                Pair::new(ball, other)
            }
            _ => {
                return Err(
                    format!("{both} cannot collide; name two balls, or a ball and a wall").into()
                );
            }
        };
        let own = coefficients(element)?;
        if own == Coefficients::default() {
            return Err(
                format!("nothing is given for {both}; add a restitution or a friction").into()
            );
        }
        match pairs.insert(pair, own) {
            Some(_) => Err(format!("{both} are a pair already; give their values together").into()),
            None => Ok(()),
        }
    }

    pub fn name(&self, partner: Partner) -> &str {
        let name = match partner {
            Partner::Ball(ball) => self.ball_names.get(ball),
            Partner::Wall(wall) => self.wall_names.get(wall),
            _ => None,
        };
        name.map_or("", String::as_str)
    }

    pub fn names(&self, pair: Pair) -> [&str; 2] {
        [self.name(Partner::Ball(pair.a)), self.name(pair.b)]
    }

    /// Whether nothing gives this pair a restitution.
    pub fn lacks_restitution(&self, pair: Pair) -> bool {
        let Scene { walls, pairs, .. } = &self.scene;
        let is_walls = || matches!(pair.b, Partner::Wall(wall) if walls[wall].coefficients.restitution.is_some());
        let is_own = || {
            let found = pairs.binary_search_by_key(&pair, |(pair, _)| *pair);
            found.is_ok_and(|index| pairs[index].1.restitution.is_some())
        };
        !(self.has_restitution || is_walls() || is_own())
    }
}

fn claim(named: &mut HashMap<String, Partner>, name: &str, partner: Partner) -> Result<()> {
    match named.insert(name.into(), partner) {
        Some(_) => Err("this name is used twice; give each ball and wall its own".into()),
        None => Ok(()),
    }
}

fn own(field: Field) -> Key {
    field.of(Scope::Scenario)
}

/// Validation has checked their ranges.
fn coefficients(scenario: &Scenario<'_>) -> Result<Coefficients> {
    let mut coefficients = Coefficients::default();
    coefficients.restitution =
        scenario.number(Field::Restitution).map(Restitution::superelastic).transpose()?;
    coefficients.friction = scenario.number(Field::Friction).map(Friction::new).transpose()?;
    Ok(coefficients)
}

/// `place` is where it stands in 1D if it has no position.
fn ball(element: &Scenario<'_>, place: f64) -> Result<Ball> {
    let missing = |field, remedy| element.missing(own(field), remedy);
    let mass = element.number(own(Field::Mass));
    let mass = Mass::new(
        mass.ok_or("`mass` is missing; give one above 0, or inf for a peg or a piston")?,
    )?;
    let position = match element.vector(own(Field::Position))? {
        Some(position) => position,
        None if element.dimension == 1 => Vector::x() * place,
        None => {
            return Err(missing(
                Field::Position,
                &format!("give one, as the scene's vectors make it {}D", element.dimension),
            ));
        }
    };
    let is_blank = !element.record.blank.fields().is_disjoint(Field::Radius | Field::Diameter);
    let radius = match element.number(own(Field::Radius)) {
        Some(radius) => radius,
        None if is_blank => {
            return Err(
                "`radius` is empty; fill it in, or for a point write 0 or add --default radius=0"
                    .into(),
            );
        }
        None => 0.0,
    };
    let key = own(Field::Inertia);
    let inertia = match element.record.get(key) {
        None => Inertia::INFINITE,
        Some(&Value::Number(f64::INFINITY)) => Inertia::INFINITE,
        Some(_) if element.dimension == 1 => return Err(cannot_turn(key)),
        Some(&Value::Number(moment)) => Inertia::scalar(moment)?,
        Some(Value::Word(word)) if radius == 0.0 => {
            return Err(missing(Field::Radius, &format!("the inertia of a {word} needs one above 0")));
        }
        Some(Value::Word(word)) if element.dimension == 2 || ROUND_BODIES.meaning(Some(word)).is_isotropic() => {
            round_inertia(ROUND_BODIES.meaning(Some(word)), mass, radius)?
        }
        Some(_) => return Err(key.error("must be the same about every axis, as no orientation is followed; give one number, or sphere or shell")),
    };
    let body = Body::new(mass, element.vector(own(Field::Velocity))?.unwrap_or_default());
    let spin = element.spin(own(Field::Spin))?.unwrap_or_default();
    Ok(Ball::new(body.with_spin(inertia, spin), position, radius))
}

fn wall(element: &Scenario<'_>) -> Result<Wall> {
    let point = element
        .vector(Field::Point)?
        .ok_or("`point` is missing; give any point of the wall, such as p=0")?;
    let normal = element.vector(Field::Normal)?.and_then(|normal| Normal::new(normal).ok());
    let normal = normal.ok_or(
        "`normal` is missing or 0; give the direction to its free side, such as n=-1 or n=0,1",
    )?;
    let mut wall = Wall::new(point, normal);
    wall.coefficients = coefficients(element)?;
    Ok(wall)
}

fn box_walls(scenario: &Scenario<'_>) -> Result<Vec<(String, Wall)>> {
    let Some(corner) = scenario.vector(Field::Box)? else { return Ok(Vec::new()) };
    let mut walls = Vec::new();
    for (index, axis) in AXES.into_iter().enumerate().take(scenario.dimension) {
        let size = corner[index];
        let inward = Normal::new(Vector::ith(index, 1.0))?;
        if size <= 0.0 {
            return Err(Key::from(Field::Box).error(format!(
                "its sizes must be above 0, but one is {}; write them as 4,3",
                shortest(size)
            )));
        }
        walls.push((format!("{}min", axis.name()), Wall::new(Vector::zeros(), inward)));
        walls.push((
            format!("{}max", axis.name()),
            Wall::new(inward.get() * size, inward.reversed()),
        ));
    }
    Ok(walls)
}

/// Elsewhere gravity is a size, such as 9.81. As a vector that points up, away from the floor.
fn check_gravity(scene: &Scene) -> Result<()> {
    let pulls = || scene.walls.iter().map(|wall| wall.normal.get().dot(&scene.gravity));
    let is_away = pulls().any(|pull| pull > 0.0) && pulls().all(|pull| pull >= 0.0);
    if !is_away || scene.gravity.min() < 0.0 {
        return Ok(());
    }
    let down: Vec<String> =
        scene.gravity.iter().take(scene.dimensions).map(|part| shortest(-part)).collect();
    Err(format!(
        "`gravity` is a vector, and this one pulls away from every wall; for down, give --gravity {}. If it is meant, add a wall for the balls to fall toward",
        down.join(",")
    ).into())
}

/// Whether balls in a box have no time to stop at, move, and cannot slow down.
fn is_endless(scene: &Scene) -> bool {
    let of_walls = scene.walls.iter().map(|wall| wall.coefficients);
    let mut others = of_walls.chain(scene.pairs.iter().map(|(_, own)| *own));
    let is_lossless = scene.restitution == Restitution::ELASTIC
        && scene.friction == Friction::NONE
        && others.all(|own| own == Coefficients::default());
    let is_piston =
        |ball: &Ball| ball.body.mass.is_infinite() && ball.body.velocity != Vector::zeros();
    let moves = scene.balls.iter().any(|ball| ball.body.velocity != Vector::zeros());
    scene.until.is_none()
        && is_lossless
        && moves
        && scene.gravity == Vector::zeros()
        && !scene.balls.iter().any(is_piston)
}
