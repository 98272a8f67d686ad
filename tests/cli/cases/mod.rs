//! The generated cases are valid, right, repeatable, and catch plausible mistakes.

mod mistakes;

use std::path::Path;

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
        assert!((50..=100).contains(&cases.len()));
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
