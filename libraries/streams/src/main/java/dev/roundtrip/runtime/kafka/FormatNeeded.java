package dev.roundtrip.runtime.kafka;

import dev.roundtrip.base.Formats;
import dev.roundtrip.schemas.Since;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the oldest format that holds a value whole: the highest {@link Since} that the value uses.
 * It visits only the parts of a type that contain one, so any other type costs nothing.
 */
@FunctionalInterface
interface FormatNeeded {
  FormatNeeded ALWAYS_FIRST = value -> Formats.FIRST;

  int by(Object value);

  static FormatNeeded of(Type type) {
    if (type instanceof ParameterizedType container) {
      return ofContainer(container.getActualTypeArguments());
    }
    Class<?> plain = (Class<?>) type;
    return plain.isEnum() ? ofEnum(plain) : plain.isRecord() ? ofRecord(plain) : ALWAYS_FIRST;
  }

  private static FormatNeeded ofContainer(Type[] arguments) {
    FormatNeeded first = of(arguments[0]);
    FormatNeeded last = arguments.length == 1 ? first : of(arguments[1]);
    if (first == ALWAYS_FIRST && last == ALWAYS_FIRST) {
      return ALWAYS_FIRST;
    }
    return value ->
        value instanceof Map<?, ?> map
            ? Math.max(first.byAll(map.keySet()), last.byAll(map.values()))
            : first.byAll((Collection<?>) value);
  }

  private int byAll(Collection<?> values) {
    int needed = Formats.FIRST;
    for (Object value : values) {
      needed = Math.max(needed, by(value));
    }
    return needed;
  }

  private static FormatNeeded ofEnum(Class<?> type) {
    Map<String, Integer> added = new HashMap<>();
    for (Field constant : type.getFields()) {
      Since since = constant.getAnnotation(Since.class);
      if (since != null) {
        added.put(constant.getName(), since.value());
      }
    }
    return added.isEmpty()
        ? ALWAYS_FIRST
        : value -> added.getOrDefault(((Enum<?>) value).name(), Formats.FIRST);
  }

  private static FormatNeeded ofRecord(Class<?> type) {
    List<FormatNeeded> parts = new ArrayList<>();
    for (RecordComponent component : type.getRecordComponents()) {
      Since since = component.getAnnotation(Since.class);
      if (since != null && component.getType().isPrimitive()) {
        throw new IllegalStateException(
            "%s.%s must be nullable, because older values lack it"
                .formatted(type.getName(), component.getName()));
      }
      FormatNeeded within = of(component.getGenericType());
      if (since != null || within != ALWAYS_FIRST) {
        int least = since == null ? Formats.FIRST : since.value();
        Method accessor = component.getAccessor();
        accessor.setAccessible(true);
        parts.add(
            value -> {
              Object part = partOf(value, accessor);
              return part == null ? Formats.FIRST : Math.max(least, within.by(part));
            });
      }
    }
    return parts.stream()
        .reduce((one, other) -> value -> Math.max(one.by(value), other.by(value)))
        .orElse(ALWAYS_FIRST);
  }

  private static @Nullable Object partOf(Object value, Method accessor) {
    try {
      return accessor.invoke(value);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(accessor + " cannot be read", e);
    }
  }
}
