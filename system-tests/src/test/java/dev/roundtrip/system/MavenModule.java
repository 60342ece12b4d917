package dev.roundtrip.system;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.w3c.dom.Node;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

/**
 * A module of this checkout, as its pom and its sources describe it.
 *
 * @param classes the top-level classes of its main code
 * @param dependencies the artifacts that its main code is compiled with, by its own declaration
 * @param passedOn those of them that are not optional
 */
record MavenModule(
    String name, List<String> classes, List<String> dependencies, List<String> passedOn) {
  private static final Path PROJECT = Path.of("..");
  private static final String MAIN = "project/dependencies/dependency[not(scope)]";

  static List<MavenModule> all() {
    return select(PROJECT, "project/modules/module").stream()
        .map(PROJECT::resolve)
        .filter(folder -> Files.isDirectory(folder.resolve("src/main/java")))
        .map(
            folder ->
                new MavenModule(
                    folder.getFileName().toString(),
                    classesIn(folder.resolve("src/main/java")),
                    select(folder, MAIN + "/artifactId"),
                    select(folder, MAIN + "[not(optional)]/artifactId")))
        .toList();
  }

  List<String> packages() {
    return classes.stream()
        .map(name -> name.substring(0, name.lastIndexOf('.')))
        .distinct()
        .toList();
  }

  private static List<String> classesIn(Path sources) {
    try (Stream<Path> files = Files.walk(sources)) {
      return files
          .filter(file -> file.toString().endsWith(".java"))
          .map(
              file ->
                  sources
                      .relativize(file)
                      .toString()
                      .replace(".java", "")
                      .replaceAll("[/\\\\]", "."))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The texts at a path in the folder's pom. */
  private static List<String> select(Path folder, String path) {
    // XPath knows no default namespace, so each name is matched without one.
    String anyNamespace = path.replaceAll("\\b(?!not\\b)(\\w+)", "*[local-name()='$1']");
    try {
      NodeList nodes =
          (NodeList)
              XPathFactory.newInstance()
                  .newXPath()
                  .evaluate(
                      anyNamespace,
                      new InputSource(folder.resolve("pom.xml").toUri().toString()),
                      XPathConstants.NODESET);
      return IntStream.range(0, nodes.getLength())
          .mapToObj(nodes::item)
          .map(Node::getTextContent)
          .toList();
    } catch (XPathExpressionException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public String toString() {
    return name;
  }
}
