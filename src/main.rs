mod scenario;

fn main() {}
