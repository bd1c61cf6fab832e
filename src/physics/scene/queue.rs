//! Which ball's event comes first: a tournament tree, with one leaf for each ball.
//!
//! Unlike a heap it changes an entry in place, so its size does not grow with the events.

use super::clock::Time;

const BALL_BITS: u128 = u32::MAX as u128;

pub struct Queue {
    /// A time's sort key with its ball. Node `i` is the lesser of nodes `2i` and `2i + 1`.
    nodes: Vec<u128>,
    first_leaf: usize,
}

impl Queue {
    pub fn new(balls: usize) -> Self {
        let first_leaf = balls.max(1);
        Self { nodes: vec![u128::MAX; 2 * first_leaf], first_leaf }
    }

    /// Past the last ball, if there is none.
    pub fn first(&self) -> usize {
        (self.nodes[1] & BALL_BITS) as usize
    }

    pub fn set(&mut self, ball: usize, time: Time) {
        let (mut node, mut least) = (self.first_leaf + ball, time.sort_key() | ball as u128);
        while node > 0 && self.nodes[node] != least {
            self.nodes[node] = least;
            least = least.min(self.nodes[node ^ 1]);
            node /= 2;
        }
    }

    /// Visits every ball whose event is no later than `limit`.
    pub fn for_each_due(&self, limit: Time, visit: &mut impl FnMut(usize)) {
        self.visit_below(1, limit.sort_key() | BALL_BITS, visit);
    }

    /// Takes the winner under a node, and then looks under each node that it beat.
    fn visit_below(&self, top: usize, limit: u128, visit: &mut impl FnMut(usize)) {
        if self.nodes[top] > limit {
            return;
        }
        let ball = (self.nodes[top] & BALL_BITS) as usize;
        visit(ball);
        let mut node = self.first_leaf + ball;
        while node > top {
            if self.nodes[node ^ 1] <= limit {
                self.visit_below(node ^ 1, limit, visit);
            }
            node /= 2;
        }
    }
}
