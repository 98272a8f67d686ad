//! Answers, JSON keys, errors and exit codes.

use std::io::{BufRead, BufReader, Write};

use crate::{Folder, run};

#[test]
fn standard_input_makes_a_contest_solution() {
    for (command, input, expected) in
        [("balling", "5 4\n", "3\n"), ("watch", "5\r\n3", "2\n"), ("cards", "125 5", "3\n")]
    {
        let run = Folder::new().feed(command, input);
        assert_eq!(run.code, Some(0));
        assert_eq!(run.out, expected);
        assert_eq!(run.err, "");
    }
}

/// These keys are a lasting promise.
#[test]
fn json_holds_the_inputs_and_the_results() {
    let answers = [
        ("balling 13 5", r#"{"n":13,"m":5,"stride":5,"balls":54}"#),
        (
            "balling score 1e18 1e18-1",
            r#"{"n":1000000000000000000,"k":999999999999999999,"balls":374999999999999999250000000000000000}"#,
        ),
        ("watch 5 8", r#"{"n":5,"k":8,"presses":2}"#),
        (
            "watch route 5 3 --from 4 --to 3",
            r#"{"n":5,"k":3,"from":4,"to":3,"plus_one":1,"plus_k":1,"presses":2}"#,
        ),
        ("watch best 12", r#"{"n":12,"k":3,"presses":5,"lower_bound":4}"#),
        ("cards 1 5", r#"{"n":1,"m":5,"deals":0}"#),
        ("cards plan 9 3 --to 4", r#"{"n":9,"m":3,"to":4,"reverse":false,"slots":[1,2]}"#),
        (
            "cards deal 3 3 --card 2 --slots Bottom",
            r#"{"n":3,"m":3,"card":2,"deck":[1,2,3],"slots":[3],"reverse":false,"decks":[[3,1,2]],"position":3}"#,
        ),
        (
            "net stats C(5;2) --ring",
            r#"{"n":5,"steps":[1,2],"directed":false,"connected":true,"degree":4,"diameter":1,"distance_sum":4,"mean_distance":1.0,"lower_bound":1}"#,
        ),
        (
            "net stats 4 2 --directed",
            r#"{"n":4,"steps":[2],"directed":true,"connected":false,"degree":1,"diameter":null,"distance_sum":null,"mean_distance":null,"lower_bound":3}"#,
        ),
        (
            "net route 9 0 7 --from 0 --to 2",
            r#"{"n":9,"steps":[0,7],"directed":false,"from":0,"to":2,"hops":1,"counts":[0,-1]}"#,
        ),
        (
            "net search 5 --step-count 1",
            r#"{"n":5,"steps":[1],"diameter":2,"distance_sum":6,"mean_distance":1.5,"directed":false,"step_count":1,"ring":false,"by":"diameter","all":false,"proven":true}"#,
        ),
    ];
    for (command, expected) in answers {
        assert_eq!(run(&format!("{command} --json")).answer().trim_end(), expected);
    }
}

#[test]
fn bad_requests_name_the_value_and_print_nothing() {
    let requests = [
        ("watch 5", "K is missing"),
        ("watch 5 -3", "'-3' is negative"),
        ("watch 0 1", "N is 0"),
        ("watch 5 3 --input x", "not both"),
        ("watch --explain best 5", "after the whole command"),
        ("watch route 5 3 --from 0 --to 5", "from 0 to 4"),
        ("balling 1e18+1 1", "10^18"),
        ("cards 6 1", "M is 1"),
        ("cards deal 4 2 --card 5", "--card is 5"),
        ("cards deal 4 2 --card 1 --deck 1,2,2,3", "2 twice"),
        ("cards deal 4 2 --card 1 --deck 1,2,3", "3 cards"),
        ("cards deal 4 2 --card 1 --slots middle", "no middle"),
        ("cards deal 4 2 --card 1 --slots 3", "'3' is no slot"),
        ("cards deal 4 2 --card 1 --reverse", "--slots"),
        ("cards deal 1e18 2 --card 1", "10^6"),
        ("cards plan 1e18 3 --to 1", "100000"),
        ("net stats 64", "step is missing"),
        ("net stats 1e15 1 2 3", "10^9"),
        ("net export 1e18 1 --format edges", "10^9"),
        ("net export 9 1 --format booksim --directed", "--directed"),
        ("net export 9 3 --format booksim", "connected"),
        ("net export 9 1 --format dot --json", "--json"),
        ("net search 6 --step-count 5", "at least 10"),
        ("net search 9..6 --step-count 2", "empty"),
        ("net search 99 --step-count 17", "1 to 16"),
        ("net search 5000 --step-count 8", "--time-limit"),
        ("net search 33 --degree 5", "even"),
        ("net search 33", "--degree"),
        ("net search 33 --degree 4 --step-count 2", "--degree"),
        ("net search 99 --degree 33", "2 to 32"),
        ("net search 99 --degree 6 --max-step 2", "--max-step is 2"),
        ("net search 99 --degree 6 --time-limit 0", "no time"),
        ("net search 1e8 --degree 6 --time-limit 1", "20000000"),
        ("net search 99 --degree 6 --part 1/2", "--out"),
        ("net search 99 --degree 6 --part 0/2 --out x", "no part"),
        ("net search 4..1e12 --step-count 2", "--force"),
        ("net search 1e18 --step-count 16 --force", "100000"),
        ("net search 9 --step-count 3 --threads 0", "1 to 1024"),
        ("cases watch --out x --max-n 1", "at least 2"),
    ];
    for (command, cause) in requests {
        assert_eq!(run(command).fails(2, cause), "");
    }
}

#[test]
fn no_solution_and_an_unreadable_file_are_exit_1() {
    run("net route 12 2 4 --from 0 --to 1").fails(1, "no route");
    run("watch --input missing.txt").fails(1, "missing.txt");
}

#[test]
fn answers_before_a_bad_line_are_kept() {
    assert_eq!(Folder::new().feed("watch", "5 3\n\n0 1\n5 3\n").fails(2, "line 3: N is 0"), "2\n");
    assert_eq!(run("watch").fails(2, "no query"), "");
}

#[test]
fn each_line_is_answered_before_the_next_is_sent() {
    let folder = Folder::new();
    let mut child = folder.command("watch best").spawn().unwrap();
    let mut queries = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (query, expected) in [("5\n", "2"), ("47\r", "11"), ("\n450\n", "59")] {
        queries.write_all(query.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), expected);
    }
    drop(queries);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    for command in [
        "net export 1e8 1 --format edges",
        "net search 1e9 --step-count 1 --all --json",
        "completions zsh",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = Folder::new().command(command).stdout(writer).output().unwrap();
        assert_eq!(output.status.code(), Some(0), "{command}");
        assert_eq!(output.stderr, b"", "{command}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_exit_1() {
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    assert_eq!(
        Folder::new().command("watch 5 3").stdout(full).output().unwrap().status.code(),
        Some(1)
    );
}

#[test]
fn the_table_of_many_networks_reads_back() {
    let folder = Folder::new();
    let table =
        folder.feed("net stats", "graph,directed\nC(64;1;14),true\nC(12;2;4),false\n").answer();
    assert_eq!(table.lines().count(), 3);
    assert_eq!(folder.feed("net stats", &table).answer(), table);
}

#[test]
fn every_command_has_an_example_in_its_help() {
    let commands = "balling,balling score,watch,watch route,watch best,cards,cards deal,cards plan,\
                    net,net stats,net assess,net check,net route,net export,net search,net largest,net merge,cases,completions";
    for command in commands.split(',') {
        let help = run(&format!("{command} --help")).answer();
        assert!(help.contains(&format!("\n  ringstep {command} ")), "{command}");
    }
    assert!(run("completions bash").answer().contains("--step-count"));
}

#[test]
fn a_title_does_not_cut_a_signature_at_its_comma() {
    let read =
        Folder::new().feed("net stats --json", "Nodes, steps\ngraph id\nC(64,1,14) 1\n").json();
    assert_eq!(read[0]["distance_sum"], 238);
}
