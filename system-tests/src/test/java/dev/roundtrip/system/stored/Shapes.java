package dev.roundtrip.system.stored;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.roundtrip.base.Formats;
import dev.roundtrip.schemas.Since;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A stored type as lines of text, one for each field and enum constant, however deep it lies. */
final class Shapes {
  private static final Set<Class<?>> PLAIN =
      Set.of(
          String.class, Long.class, Integer.class, Boolean.class, Instant.class, BigDecimal.class);

  private final Map<String, Integer> lines = new LinkedHashMap<>();

  private Shapes() {}

  /** Each line, with the format that added it. */
  static Map<String, Integer> of(String name, Class<?> type) {
    Shapes shapes = new Shapes();
    shapes.add(name, type, Formats.FIRST);
    return shapes.lines;
  }

  private void add(String path, Type type, int since) {
    if (type instanceof ParameterizedType container) {
      Type[] arguments = container.getActualTypeArguments();
      if (arguments.length == 2) {
        add(path + ".{key}", arguments[0], since);
      }
      add(
          path + (arguments.length == 2 ? ".{value}" : ".[]"),
          arguments[arguments.length - 1],
          since);
      return;
    }
    Class<?> plain = (Class<?>) type;
    if (plain.isRecord()) {
      addComponents(path, plain, since);
    } else if (plain.isEnum()) {
      for (Field constant : plain.getFields()) {
        if (constant.isEnumConstant()) {
          lines.put(path + " = " + constant.getName(), since(constant, since));
        }
      }
    } else if (plain.isPrimitive() || PLAIN.contains(plain)) {
      lines.put(path + " : " + plain.getSimpleName(), since);
    } else {
      throw new AssertionError(
          path + " is a " + plain + ", whose shape cannot be checked. Store a record.");
    }
  }

  private void addComponents(String path, Class<?> record, int since) {
    JsonFormat format = record.getAnnotation(JsonFormat.class);
    boolean positional = format != null && format.shape() == JsonFormat.Shape.ARRAY;
    RecordComponent[] components = record.getRecordComponents();
    for (int at = 0; at < components.length; at++) {
      RecordComponent component = components[at];
      String name = (positional ? at + "-" : "") + component.getName();
      boolean optional = component.getAnnotatedType().isAnnotationPresent(Nullable.class);
      add(
          path + "." + name + (optional ? "?" : ""),
          component.getGenericType(),
          since(component, since));
    }
  }

  private static int since(AnnotatedElement member, int atLeast) {
    Since since = member.getAnnotation(Since.class);
    return since == null ? atLeast : Math.max(since.value(), atLeast);
  }
}
