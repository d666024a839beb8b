package classeval;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Instances;

/** Every object that a scheme or a model holds, at any depth, apart from its rows of data. */
public final class ObjectGraph {
  private static final ClassValue<List<Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          List<Field> fields = new ArrayList<>();
          for (Class<?> owner = type; owner != null && !isJavas(owner); owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
              if (!Modifier.isStatic(field.getModifiers()) && field.trySetAccessible()) {
                fields.add(field);
              }
            }
          }
          return fields;
        }
      };

  private ObjectGraph() {}

  /** Whether the class is part of Java itself, whose fields are closed to us. */
  public static boolean isJavas(Class<?> type) {
    return type.getModule().isNamed();
  }

  /** The instance fields of a class, inherited ones too, opened for reading and writing. */
  public static List<Field> fields(Class<?> type) {
    return FIELDS.get(type);
  }

  /** The root and all that it holds, by class. */
  public static Map<Class<?>, List<Object>> byClass(Object root) throws IllegalAccessException {
    Map<Class<?>, List<Object>> found = new LinkedHashMap<>();
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Object> waiting = new ArrayDeque<>(List.of(root));
    seen.add(root);
    while (!waiting.isEmpty()) {
      Object next = waiting.pop();
      found.computeIfAbsent(next.getClass(), type -> new ArrayList<>()).add(next);
      for (Object held : heldBy(next)) {
        if (held != null && !isData(held) && seen.add(held)) {
          waiting.push(held);
        }
      }
    }
    return found;
  }

  private static boolean isData(Object value) {
    return value instanceof Number
        || value instanceof Instance
        || value instanceof Instances
        || value instanceof Attribute
        || value.getClass().isArray() && value.getClass().getComponentType().isPrimitive();
  }

  private static List<Object> heldBy(Object owner) throws IllegalAccessException {
    List<Object> held = new ArrayList<>();
    if (owner instanceof Object[]) {
      Collections.addAll(held, (Object[]) owner);
    } else if (owner instanceof Collection) {
      held.addAll((Collection<?>) owner);
    } else if (owner instanceof Map) {
      held.addAll(((Map<?, ?>) owner).keySet());
      held.addAll(((Map<?, ?>) owner).values());
    }
    for (Field field : fields(owner.getClass())) {
      if (!field.getType().isPrimitive()) {
        held.add(field.get(owner));
      }
    }
    return held;
  }
}
