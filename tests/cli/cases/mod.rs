//! The generated cases are valid, right, repeatable, and catch plausible mistakes.

mod logarithms;
mod mistakes;
#[cfg(unix)]
mod shell_loop;

use std::path::Path;

use ringstep::cases::Problem;
use ringstep::choice::Choice;

use crate::{Folder, oracle};

#[derive(Debug, PartialEq)]
struct Case {
    name: String,
    input: [u64; 2],
    answer: u64,
}

fn read_cases(folder: &Folder, place: &str, extension: &str) -> Vec<Case> {
    let mut paths: Vec<_> =
        folder.path(place).read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let read_line = |path: &Path| folder.read(path).strip_suffix('\n').unwrap().to_owned();
    let mut cases = Vec::new();
    for path in paths.iter().filter(|path| path.extension().unwrap() == "in") {
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let numbers: Vec<u64> =
            read_line(path).split(' ').map(|word| word.parse().unwrap()).collect();
        let answer = read_line(&path.with_extension(extension)).parse().unwrap();
        cases.push(Case { name, input: numbers.try_into().unwrap(), answer });
    }
    assert!(!cases.is_empty(), "no cases in {place}");
    assert_eq!(paths.len(), 2 * cases.len(), "stray files");
    cases
}

fn generate(arguments: &str) -> Vec<Case> {
    let folder = Folder::new();
    folder.run(&format!("cases {arguments} --out test")).answer();
    read_cases(&folder, "test", "out")
}

fn is_within_statement(problem: &str, [n, second]: [u64; 2]) -> bool {
    match problem {
        "balling" => (1..=1_000_000_000).contains(&n) && (1..=2000).contains(&second),
        "watch" => 0 < second && second < n && n <= 100_000,
        _ => 2 <= second && second <= n && n <= 1_000_000_000,
    }
}

fn literal_answer(problem: &str, [n, second]: [u64; 2]) -> u64 {
    match problem {
        "balling" => {
            (1..=second).rev().max_by_key(|&stride| oracle::balling_score(n, stride)).unwrap()
        }
        "watch" => oracle::watch_presses(n, second),
        _ => oracle::card_deals(n, second),
    }
}

#[test]
fn cases_are_valid_sorted_and_repeatable_and_reach_the_limit() {
    for (problem, limit) in
        [("balling", 1_000_000_000), ("watch", 100_000), ("cards", 1_000_000_000)]
    {
        let cases = generate(problem);
        assert!((50..100).contains(&cases.len()));
        assert!(cases.is_sorted_by_key(|case| case.input));
        assert!(cases.iter().all(|case| is_within_statement(problem, case.input)));
        assert!(cases.iter().any(|case| case.name.ends_with("sample")));
        assert_eq!(cases.last().unwrap().input[0], limit);
        assert_eq!(generate(&format!("{problem} --seed 0 --max-n 1e18")), cases);
        assert_ne!(generate(&format!("{problem} --seed 1")), cases);
    }
}

#[test]
fn small_cases_agree_with_the_statements() {
    for problem in ["balling", "watch", "cards"] {
        for max_n in [2, 3, 9, 200] {
            for Case { input, answer, .. } in generate(&format!("{problem} --max-n {max_n}")) {
                assert!(is_within_statement(problem, input));
                assert!(input.iter().all(|&number| number <= max_n));
                assert_eq!(answer, literal_answer(problem, input), "{problem} {input:?}");
            }
        }
    }
}

#[test]
fn all_gives_every_valid_input_in_the_order_of_the_names() {
    for problem in ["balling", "watch", "cards"] {
        // At 15 each problem has over 99 cases, whose numbers need three digits.
        for max_n in [2, 15] {
            let mut valid = Vec::new();
            for n in 0..=max_n {
                for second in 0..=max_n {
                    if is_within_statement(problem, [n, second]) {
                        valid.push([n, second]);
                    }
                }
            }
            let cases = generate(&format!("{problem} --max-n {max_n} --all"));
            let inputs: Vec<[u64; 2]> = cases.iter().map(|case| case.input).collect();
            assert_eq!(inputs, valid);
            for case in cases {
                assert_eq!(case.answer, literal_answer(problem, case.input), "{case:?}");
            }
        }
    }
}

#[test]
fn all_keeps_the_names_of_samples_and_traps() {
    let folder = Folder::new();
    let report = folder.run("cases cards --max-n 6 --all --out . --layout kattis --json").json();
    assert_eq!(report[0]["all"], true);
    assert_eq!(report[0]["cases"], 15);
    assert_eq!(folder.read("data/sample/11-sample.in"), "6 2\n");
    assert_eq!(folder.read("data/secret/04-exact-power.in"), "4 2\n");
    assert_eq!(folder.read("data/secret/15-all.in"), "6 6\n");
}

#[test]
fn all_stops_at_ten_thousand_cases() {
    let limits =
        [(Problem::Balling, 100, 10_000), (Problem::Watch, 141, 9870), (Problem::Cards, 141, 9870)];
    for (problem, limit, count) in limits {
        // The library spares the test 20,000 files.
        let cases = ringstep::cases::all(problem, Some(limit)).unwrap();
        assert_eq!(cases.len(), count);
        assert!(cases.is_sorted_by_key(|case| &case.name));

        let folder = Folder::new();
        let command = format!("cases {} --all --out test", problem.name());
        let advice = format!("at most {limit} for this problem");
        folder.run(&command).fails(2, &advice);
        folder.run(&format!("{command} --max-n {}", limit + 1)).fails(2, &advice);
        folder.run(&format!("{command} --max-n 1e18")).fails(2, &advice);
        folder.run(&format!("{command} --max-n 0")).fails(2, "at least");
        assert!(folder.names().is_empty());
    }
}

#[test]
fn each_mistake_fails_a_case_that_is_named_after_it() {
    for (problem, right, wrong) in mistakes::SOLUTIONS {
        let cases = generate(problem);
        assert!(cases.iter().all(|case| right(case.input) == case.answer), "{problem}");
        for (purpose, solution) in wrong {
            let failed: Vec<&str> = cases
                .iter()
                .filter(|case| solution(case.input) != case.answer)
                .map(|case| &*case.name)
                .collect();
            assert!(
                failed.iter().any(|name| name.ends_with(purpose)),
                "{problem} {purpose}: {failed:?}"
            );
        }
    }
}

#[test]
fn the_kattis_layout_holds_the_same_cases() {
    let folder = Folder::new();
    folder.run("cases balling --out . --layout kattis").answer();
    let (samples, secret): (Vec<_>, Vec<_>) =
        generate("balling").into_iter().partition(|case| case.name.ends_with("sample"));
    assert_eq!(read_cases(&folder, "data/sample", "ans"), samples);
    assert_eq!(read_cases(&folder, "data/secret", "ans"), secret);
}

#[test]
fn a_folder_in_use_is_refused() {
    let folder = Folder::new();
    folder.write("mine", "");
    for place in [".", "mine", ". --force"] {
        folder.run(&format!("cases watch --out {place}")).fails(2, "not an empty folder");
    }
    assert_eq!(folder.path("").read_dir().unwrap().count(), 1);
}
