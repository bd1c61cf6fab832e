//! The school method: momentum and restitution as two equations, for 1D and for sticking.

use collide::Vector;
use enumset::{EnumSet, EnumSetType, enum_set};

use self::Variable::*;
use super::common::SYMBOLS;
use crate::{
    output::{Steps, without_rounding},
    value::Quantity as Q,
};

/// The velocities come first, in their usual order.
#[derive(Debug, EnumSetType)]
pub enum Variable {
    Va,
    Vb,
    VaAfter,
    VbAfter,
    Ma,
    Mb,
    E,
}

const VELOCITIES: EnumSet<Variable> = enum_set!(Va | Vb | VaAfter | VbAfter);

/// A solved impact, and which of its values the working is to find.
pub struct SchoolProblem {
    pub masses: [f64; 2],
    pub velocities: [Vector; 4],
    /// `None` for bodies that stick.
    pub restitution: Option<f64>,
    pub unknown: EnumSet<Variable>,
}

/// An equation, and its forms with one value on the left. Braces hold a value's symbol.
struct Equation {
    name: &'static str,
    general: &'static str,
    solved_for: &'static [(Variable, &'static str)],
}

const MOMENTUM: Equation = Equation {
    name: "momentum",
    general: "{ma}·{va} + {mb}·{vb} = {ma}·{va′} + {mb}·{vb′}",
    solved_for: &[
        (Va, "{va′} + {mb}·({vb′} − {vb}) / {ma}"),
        (Vb, "{vb′} − {ma}·({va} − {va′}) / {mb}"),
        (VaAfter, "{va} − {mb}·({vb′} − {vb}) / {ma}"),
        (VbAfter, "{vb} + {ma}·({va} − {va′}) / {mb}"),
        (Ma, "{mb}·|{vb′} − {vb}| / |{va} − {va′}|"),
        (Mb, "{ma}·|{va} − {va′}| / |{vb′} − {vb}|"),
    ],
};
const IMMOVABLE: [Equation; 2] = [
    Equation {
        name: "A is immovable",
        general: "{va′} = {va}",
        solved_for: &[(Va, "{va′}"), (VaAfter, "{va}")],
    },
    Equation {
        name: "B is immovable",
        general: "{vb′} = {vb}",
        solved_for: &[(Vb, "{vb′}"), (VbAfter, "{vb}")],
    },
];
const RESTITUTION: Equation = Equation {
    name: "restitution",
    general: "{vb′} − {va′} = {e}·({va} − {vb})",
    solved_for: &[
        (Va, "{vb} + ({vb′} − {va′}) / {e}"),
        (Vb, "{va} − ({vb′} − {va′}) / {e}"),
        (VaAfter, "{vb′} − {e}·({va} − {vb})"),
        (VbAfter, "{va′} + {e}·({va} − {vb})"),
        (E, "({vb′} − {va′}) / ({va} − {vb})"),
    ],
};
const STICKING: Equation = Equation {
    name: "sticking",
    general: "{vb′} = {va′}",
    solved_for: &[(VaAfter, "{vb′}"), (VbAfter, "{va′}")],
};

enum Move {
    /// The law of this index has one unknown left.
    Rearrange(usize, Variable, &'static str),
    /// Two velocities are unknown in both laws.
    Substitute(Variable, Variable),
}

impl Variable {
    fn symbol(self) -> &'static str {
        match self {
            Ma => "ma",
            Mb => "mb",
            E => "e",
            velocity => SYMBOLS[velocity as usize],
        }
    }
}

impl SchoolProblem {
    pub fn can_explain(&self, dimension: usize) -> bool {
        (dimension == 1 || self.restitution.is_none())
            && self.moves().is_some_and(|moves| !moves.is_empty())
    }

    /// Writes the working as one step. Returns false, and writes nothing, if the method does not apply.
    pub fn explain(&self, title: &str, steps: &mut Steps<'_>) -> bool {
        if !self.can_explain(steps.print.dimension) {
            return false;
        }
        let moves = self.moves().unwrap_or_default();
        steps.step(title);
        for (index, law) in self.laws().into_iter().enumerate() {
            let equation = self.filled(law.general, EnumSet::all(), steps);
            steps.say(&format!("({}) {}: {equation}", index + 1, law.name));
        }
        for step in moves {
            match step {
                Move::Rearrange(law, value, formula) => {
                    let [symbols, numbers] = [EnumSet::all(), EnumSet::empty()]
                        .map(|open| self.filled(formula, open, steps));
                    steps.say(&format!("From ({}):", law + 1));
                    let result = self.result(value, steps);
                    if formula.contains(' ') {
                        steps.derive(value.symbol(), &[&symbols, &numbers, &result]);
                    } else {
                        steps.derive(value.symbol(), &[&format!("{symbols} = {result}")]);
                    }
                }
                Move::Substitute(first, second) => self.substitute(first, second, steps),
            }
        }
        true
    }

    fn laws(&self) -> [&'static Equation; 2] {
        let immovable = self.masses.iter().position(|mass| mass.is_infinite());
        [
            immovable.map_or(&MOMENTUM, |body| &IMMOVABLE[body]),
            self.restitution.map_or(&STICKING, |_| &RESTITUTION),
        ]
    }

    fn moves(&self) -> Option<Vec<Move>> {
        let mut unknown = self.unknown;
        let mut moves = Vec::new();
        let mut unused = vec![0, 1];
        while !unknown.is_empty() {
            let single = unused.iter().find_map(|&law| {
                let mut open = self.laws()[law]
                    .solved_for
                    .iter()
                    .filter(|(value, _)| unknown.contains(*value));
                let (&(value, formula), None) = (open.next()?, open.next()) else { return None };
                // Without a bounce, restitution says nothing of the velocities before.
                let divides_by_zero = formula.ends_with("/ {e}") && self.restitution == Some(0.0);
                (!divides_by_zero).then_some((law, value, formula))
            });
            match (single, &Vec::from_iter(unknown)[..]) {
                (Some((law, value, formula)), _) => {
                    moves.push(Move::Rearrange(law, value, formula));
                    unused.retain(|&other| other != law);
                    unknown -= value;
                }
                (None, &[first, second]) if moves.is_empty() && unknown.is_subset(VELOCITIES) => {
                    let is_solvable = self.coefficients()[1][second as usize] != 0.0
                        && self.masses.iter().all(|mass| mass.is_finite());
                    return if is_solvable {
                        Some(vec![Move::Substitute(first, second)])
                    } else {
                        None
                    };
                }
                _ => return None,
            }
        }
        Some(moves)
    }

    /// Each law as `Σ coefficient · velocity = 0`.
    fn coefficients(&self) -> [[f64; 4]; 2] {
        let [ma, mb] = self.masses;
        let e = self.restitution.unwrap_or(0.0);
        [[-ma, -mb, ma, mb], [-e, e, -1.0, 1.0]]
    }

    /// The second law gives `y = slope·x + offset`, which goes into momentum, `a·x + b·y = total`.
    fn substitute(&self, first: Variable, second: Variable, steps: &mut Steps<'_>) {
        let [momentum, bounce] = self.coefficients();
        let i = first as usize;
        let j = second as usize;
        let a = momentum[i].abs();
        let b = momentum[j] * momentum[i].signum();
        let slope = -bounce[i] / bounce[j];
        let [vx, vy] = [i, j].map(|index| self.velocities[index]);
        let scale = vx.amax().max(vy.amax());
        let offset = without_rounding(vy - vx * slope, scale);
        let total = without_rounding(vx * a + vy * b, scale * a);
        let x = first.symbol();
        let y = second.symbol();
        let mut line =
            if slope == 1.0 { x.into() } else { format!("{}·{x}", steps.term(slope, Q::Ratio)) };
        if offset != Vector::zeros() {
            line += &format!(" + {}", steps.vector_term(&offset, Q::Speed));
        }
        let [a_term, b_term, sum] = [a, b, a + b * slope].map(|mass| steps.term(mass, Q::Mass));
        let [total, rest] =
            [total, total - offset * b].map(|momentum| steps.vector_term(&momentum, Q::Impulse));
        let inner = if line == x { line.clone() } else { format!("({line})") };
        steps.say(&format!(
            "With numbers, (1) is {}",
            self.filled(MOMENTUM.general, self.unknown, steps)
        ));
        steps.say(&format!("and (2) is {y} = {line}. Put (2) into (1):"));
        steps.say(&format!("{a_term}·{x} + {b_term}·{inner} = {total}"));
        steps.derive(x, &[&format!("{rest} / {sum}"), &self.result(first, steps)]);
        steps.derive(y, &[&format!("{line} = {}", self.result(second, steps))]);
    }

    /// The formula with symbols for the values in `open`, and numbers for the rest.
    fn filled(&self, formula: &str, open: EnumSet<Variable>, steps: &Steps<'_>) -> String {
        EnumSet::<Variable>::all().iter().fold(formula.into(), |text, value| {
            let term = match value {
                _ if open.contains(value) => value.symbol().into(),
                Ma | Mb => steps.term(self.masses[usize::from(value == Mb)], Q::Mass),
                E => steps.term(self.restitution.unwrap_or(0.0), Q::Ratio),
                velocity => steps.vector_term(&self.velocities[velocity as usize], Q::Speed),
            };
            text.replace(&format!("{{{}}}", value.symbol()), &term)
        })
    }

    fn result(&self, value: Variable, steps: &Steps<'_>) -> String {
        match value {
            Ma | Mb => steps.number(self.masses[usize::from(value == Mb)], Q::Mass),
            E => steps.number(self.restitution.unwrap_or(0.0), Q::Ratio),
            velocity => steps.vector(&self.velocities[velocity as usize], Q::Speed),
        }
    }
}
