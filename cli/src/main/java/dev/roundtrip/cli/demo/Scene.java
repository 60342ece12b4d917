package dev.roundtrip.cli.demo;

/** One part of the demo. To add one, list it in {@link DemoCommand}. */
interface Scene {
  String title();

  /** Prints what happens, and {@linkplain DemoShop#check checks} that it is what should. */
  void play(DemoShop shop);
}
