package dev.roundtrip.cli.questions;

import picocli.CommandLine.Command;

/** {@code roundtrip products}. */
@Command(
    name = "products",
    description = "What the model is told of each product.",
    subcommands = ImportProductsCommand.class)
public final class ProductsCommand {}
