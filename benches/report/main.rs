//! Turns criterion's results into the table in `docs/speed.md` and the chart `docs/speed.svg`.

mod chart;

use mineral::generate::Shape;
use serde_json::Value;
use std::collections::BTreeMap;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

type Fallible<T> = Result<T, Box<dyn Error>>;

/// Microseconds, by function and parameter. Each is from the fastest sample, since a busy machine
/// only ever adds time.
type Times = BTreeMap<(String, String), f64>;

const TABLE_START: &str = "<!-- table -->\n";
const TABLE_END: &str = "<!-- end -->";

fn main() -> Fallible<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let results = env::var_os("CARGO_TARGET_DIR")
        .map_or(root.join("target"), PathBuf::from)
        .join("criterion");
    let read = |group| {
        read_group(&results.join(group))
            .map_err(|error| format!("run `cargo bench` first: {error}"))
    };
    let (shapes, sizes) = (read("shapes")?, read("sizes")?);

    let mut rows = vec![];
    for shape in Shape::ALL.iter().map(|shape| shape.name()) {
        let time = |step: &str| {
            shapes.get(&(step.into(), shape.into())).ok_or(format!("no result for {step}/{shape}"))
        };
        let (naive, bitset) = (time("naive")?, time("bitset")?);
        let steps = format!("{:.1} | {:.1} | {:.1}", time("read")?, time("play")?, time("print")?);
        rows.push((
            shape,
            naive / bitset,
            format!("| {shape} | {naive:.0} | {bitset:.1} | {:.0}× | {steps} |\n", naive / bitset),
        ));
    }
    rows.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mean = (rows.iter().map(|row| row.1.ln()).sum::<f64>() / rows.len() as f64).exp();
    let table = format!(
        "| Shape | Naive, µs | Bitset, µs | Speed-up | Read, µs | Play, µs | Print, µs |\n\
         | --- | ---: | ---: | ---: | ---: | ---: | ---: |\n{}| Geometric mean | | | **{mean:.0}×** | | | |\n",
        rows.iter().map(|row| row.2.as_str()).collect::<String>()
    );
    print!("{table}");

    let page = root.join("docs/speed.md");
    let text = fs::read_to_string(&page)?;
    let (before, rest) =
        text.split_once(TABLE_START).ok_or("docs/speed.md has no place for the table")?;
    let (_, after) = rest.split_once(TABLE_END).ok_or("the table in docs/speed.md has no end")?;
    fs::write(page, [before, TABLE_START, &table, TABLE_END, after].concat())?;
    let speed_ups: Vec<_> = rows.iter().map(|row| (row.0, row.1)).collect();
    chart::draw(&root.join("docs/speed.svg"), &speed_ups, &sizes)
}

fn read_group(folder: &Path) -> Fallible<Times> {
    let mut times = Times::new();
    for function in fs::read_dir(folder)? {
        for parameter in fs::read_dir(function?.path())? {
            let latest = parameter?.path().join("new");
            let json = |name| -> Fallible<Value> {
                Ok(serde_json::from_slice(&fs::read(latest.join(name))?)?)
            };
            let id = json("benchmark.json")?;
            let part =
                |key: &str| id[key].as_str().map(String::from).ok_or("a benchmark has no name");
            let samples = json("sample.json")?;
            let numbers =
                |key: &str| samples[key].as_array().into_iter().flatten().filter_map(Value::as_f64);
            let each = numbers("times")
                .zip(numbers("iters"))
                .map(|(nanoseconds, runs)| nanoseconds / runs);
            let fastest = each.reduce(f64::min).ok_or("a benchmark has no samples")?;
            times.insert((part("function_id")?, part("value_str")?), fastest / 1000.0);
        }
    }
    Ok(times)
}
