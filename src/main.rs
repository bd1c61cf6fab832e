mod input;
mod jobs;
mod scenario;

fn main() {}
