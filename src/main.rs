mod jobs;
mod scenario;

fn main() {}
