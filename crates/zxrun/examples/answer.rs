//! Answers an INPUT, and shows the screen and a variable: `cargo run --example answer -- FILE ANSWER VARIABLE`.

fn main() -> Result<(), zxrun::Error> {
    let [file, answer, variable] = [1, 2, 3].map(|place| std::env::args().nth(place).unwrap_or_default());
    let mut session = zxrun::open(file, &zxrun::Config::default())?;
    session.run();
    session.answer(&answer)?;
    session.run();
    println!("{}", session.machine().screen_text().join("\n").trim_end());
    println!("{variable} = {}", session.evaluate(&variable)?);
    Ok(())
}
