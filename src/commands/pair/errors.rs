//! The words for why a setup has no answer.

use super::inputs::{key_of, names};
use crate::{
    analysis::{Input, SIDES, Side, setup::SetupError},
    record::{Field, Key, ROUND_BODIES, Scenario, cannot_turn},
    value::{InputError, shortest, significant},
};

const LEAVE_OUT: &str = "leave it out (in a file, with --ignore normal)";

#[cold]
#[rustfmt::skip]
pub fn describe(error: SetupError, scenario: &Scenario<'_>) -> InputError {
    use SetupError::*;
    let no_normal = |remedy: &str| scenario.missing(Field::Normal, remedy);
    let otherwise = |would_do: bool| if would_do { "; or else give `normal` and `contact`" } else { "" };
    match error {
        Physics(error) => error.into(),
        Invalid(input, error) => key_of(input).error(error),
        InvalidShape(side, error) => Field::Shape.of(side).error(error),

        NoMass(side) => scenario.missing(Field::Mass.of(side), "give a mass above 0, or inf for an immovable body"),
        NoVelocity(side) => scenario.missing(Field::Velocity.of(side), "give it, or 0 for a body at rest"),
        NoTimeStep => scenario.missing(Field::Dt, "Baumgarte's method needs the time step, such as 1/60"),
        BiasNeedsNewton => "Baumgarte's method works only with Newton's law; set `law` to newton or `correction_method` to projection".into(),
        JoinedBeside { is_weld, other } => format!(
            "`{}` joins the bodies at the contact, which contradicts `{}`; drop one of the two",
            if is_weld { "weld" } else { "stick" }, key_of(other)
        ).into(),
        OnlyOnePosition { lacking } => scenario.missing(Field::Position.of(lacking), "give both positions or neither"),
        OnlyOneRadius { lacking } => scenario.missing(Field::Radius.of(lacking), "the time of impact needs both radii, so give 0 for a point"),

        NoNormalForWall => no_normal("an immovable body could face any way, so give the direction from A to B, such as 0,-1 for a floor under A"),
        NoNormalForObliqueImpact => no_normal("the velocities are not on one line, so give the direction from A to B at the contact, or the positions `pa` and `pb`, or `stick`"),
        NoNormalForOverlap => no_normal("an overlap is removed along it, so give the direction from A to B"),
        NoNormalForTurningBall => no_normal("it places the contact on a ball that turns"),
        NoNormalForPoints => no_normal("the contact points share it, so give the direction from A to B"),
        CentresCoincide => "the centres `pa` and `pb` coincide, so they give no direction; add `normal`".into(),

        NoInertiaForSpin(side) => scenario.missing(Field::Inertia.of(side), "a spinning body needs its inertia: a number, a shape such as sphere, or inf to keep its spin fixed"),
        TurnsIn1D(side) => cannot_turn(Field::Inertia.of(side)),
        InertiaHasAxis(side, round) => Field::Inertia.of(side).error(format!(
            "a {} in 3D has an axis; give its three moments or its tensor, or use sphere or shell", ROUND_BODIES.word(round)
        )),
        RoundInertiaOfShape(side, round) => Field::Inertia.of(side).error(format!(
            "only a ball can be a {}; leave this out for the shape's own inertia, or give a number", ROUND_BODIES.word(round)
        )),
        NoRadiusForInertia(side, round) => scenario.missing(
            Field::Radius.of(side), &format!("the inertia of a {} needs a radius above 0", ROUND_BODIES.word(round))
        ),
        NoLeverArm(side) => format!(
            "{} turns, so it matters where it is hit; give its radius `{}`, or `contact` and its position `{}`",
            side.letter(), Field::Radius.of(side), Field::Position.of(side)
        ).into(),
        NoPositionForPoint(side) => scenario.missing(Field::Position.of(side), "a body that turns needs its position to place `contact` on it"),
        NoPositionForWeld(side) => scenario.missing(Field::Position.of(side), "a `weld` turns about the common centre of mass, so give both positions; or use `stick`"),
        NoPositionForPivot(side) => scenario.missing(Field::Position.of(side), "a body on a pivot needs the position of its centre of mass"),
        NoMassForPivot(side) => Field::Mass.of(side).error(format!("a body on `{}` needs its own, finite mass", Field::Pivot.of(side))),
        LeavesPivot(side) => Field::Pivot.of(side).error(format!(
            "{} can only turn about this point; give it as it lies at the impact, with its spin `{}` or a velocity at right angles to its arm",
            side.letter(), Field::Spin.of(side)
        )),
        TangentialGain => Key::from(Field::TangentialRestitution).error("this would gain energy here; lower it, or set `law` to newton to allow that"),
        PointGivenTwice => "`contact` and `contacts` both say where the bodies touch; keep one".into(),

        NoShape { side, contact_would_do } => scenario.missing(Field::Shape.of(side), &format!(
            "give one such as box 2x1 or plane, or `{}` 0 for a particle{}", Field::Radius.of(side), otherwise(contact_would_do)
        )),
        NoPositionForShape { side, contact_would_do } => scenario.missing(
            Field::Position.of(side), &format!("give the position of the shape's centre{}", otherwise(contact_would_do))
        ),
        MovablePlane(side) => Field::Mass.of(side).error("a plane is immovable; write inf, or use a box for a slab that can move"),
        SpinningPlane(side) => Field::Spin.of(side).error("a plane cannot spin; leave this out, or use a box or a rod for a paddle"),
        TurningPlane(side) => Field::Inertia.of(side).error("a plane cannot turn; leave this out, or use a box or a rod for a door"),

        NormalIsNoDirection(number) => not_an_angle(number),
        NormalAgainstCentres => reversed("`pb` − `pa`"),
        NormalAgainstShapes => reversed("the normal of the shapes"),
        NormalOffBalls { degrees, is_reversed } => format!(
            "`normal` is {}° from the line of centres along which the two balls touch; correct it, or {LEAVE_OUT}{}",
            significant(degrees, 3), if is_reversed { ". If it points from B to A, set `normal_direction` to b-to-a" } else { "" }
        ).into(),
        NormalOffPlane { plane, degrees } => format!(
            "`normal` is {}° from that of the plane, which faces +y until it is turned; turn it with `{}`, or correct the normal, or {LEAVE_OUT}",
            significant(degrees, 3), turning_key(scenario, plane)
        ).into(),
        BehindPlane { plane, depth } => format!(
            "a body lies {} deep behind the plane, which is more than its own size; a plane is solid below its own y = 0, so turn it with `{}` {}. If that depth is meant, give it as `penetration`",
            significant(depth, 6), turning_key(scenario, plane),
            if scenario.dimension == 3 { "'90 about x' where z points up" } else { "180 where y points down" }
        ).into(),
        PointOffShapes => {
            let name = if scenario.has(Field::Contact) { "contact" } else { "contacts" };
            format!("`{name}` has a point that is not on both shapes as they meet; correct it, or leave it out to take the shapes' own (in a file, with --ignore {name})").into()
        }
        WouldSpin(lacks) => needs_inertia(&Vec::from_iter(SIDES.into_iter().filter(|&side| lacks[side]).map(Input::Inertia))),
        SticksOffCentre => "the bodies stick off-centre, so they would start to turn, and neither has an inertia; use `weld` in place of `stick` for bodies that leave spinning as one, give `ia` and `ib`, or add --default ia=inf,ib=inf if they cannot turn".into(),
    }
}

fn turning_key(scenario: &Scenario<'_>, side: Side) -> Key {
    if scenario.dimension == 3 { Field::Orientation } else { Field::Angle }.of(side)
}

fn not_an_angle(number: f64) -> InputError {
    let number = shortest(number);
    Key::from(Field::Normal).error(format!(
        "{number} is no direction in 1D, where that is 1 or -1; write an angle as {number}deg, or add --ignore n for a column of your own. If only its sign is meant, set `normal_direction` to a-to-b"
    ))
}

fn reversed(against: &str) -> InputError {
    InputError::new(format!(
        "`normal` points against {against}, but has to point from A to B; set `normal_direction` to b-to-a if it is reversed, or to a-to-b if it is meant as it is"
    ))
}

fn needs_inertia(inertias: &[Input]) -> InputError {
    let defaults: Vec<String> =
        inertias.iter().map(|&input| format!("{}=inf", key_of(input))).collect();
    InputError::new(format!(
        "the impact would set a body spinning, so its inertia decides the answer; give {} as a number or a shape such as sphere, or add --default {} if nothing can turn",
        names(inertias, "and"),
        defaults.join(",")
    ))
}
