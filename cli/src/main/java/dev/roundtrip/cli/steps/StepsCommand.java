package dev.roundtrip.cli.steps;

import picocli.CommandLine.Command;

/** {@code roundtrip steps}. */
@Command(
    name = "steps",
    description = "Work on a step of your own.",
    subcommands = CheckCommand.class)
public final class StepsCommand {}
