package classeval;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputFilter.Status;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.io.ObjectStreamField;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import weka.core.WekaPackageClassLoaderManager;

/** Deserialises one model file through an allow-list, and remembers what stood in the way. */
public final class ModelFiles extends ObjectInputStream {
  public Object model;
  /** What follows the model, or null. */
  public Object header;
  /** The first class that was not let in, or null. */
  public String refused;
  /** Whether the file claims more than its bytes can hold, or nests without end. */
  public boolean isOversized;
  /** The classes that this Java does not have. */
  public final List<String> absent = new ArrayList<>();
  /** The classes of WEKA that were declared otherwise when the file was saved. */
  public final List<String> changed = new ArrayList<>();

  private static final int DEEPEST = 10_000;
  private final Set<ClassLoader> loaders = new LinkedHashSet<>();
  private final ObjectInputFilter allowList;
  private long unclaimedBytes;

  /** The pattern is an ObjectInputFilter's. Where it is silent, the user's own classes may enter. */
  public ModelFiles(byte[] content, String pattern) throws IOException {
    super(new ByteArrayInputStream(content));
    allowList = ObjectInputFilter.Config.createFilter(pattern);
    unclaimedBytes = content.length + 1024L;
    setObjectInputFilter(this::check);
  }

  private Status check(ObjectInputFilter.FilterInfo info) {
    Class<?> type = info.serialClass();
    if (info.depth() > DEEPEST || !fits(type, info.arrayLength())) {
      isOversized = true;
      return Status.REJECTED;
    }
    while (type != null && type.isArray()) {
      type = type.getComponentType();
    }
    if (type == null || type.isPrimitive()) {
      return Status.ALLOWED;
    }
    Status listed = allowList.checkInput(info);
    if (listed == Status.ALLOWED || listed == Status.UNDECIDED && Origins.isAdded(type)) {
      return Status.ALLOWED;
    }
    refused = refused == null ? type.getName() : refused;
    return Status.REJECTED;
  }

  /** Reads the model, and the header if one follows. */
  public void load() throws IOException, ClassNotFoundException {
    model = readObject();
    try {
      header = readObject();
    } catch (EOFException noHeader) {
      header = null;
    }
  }

  /** Java allocates an array before it reads the elements, so a few bytes could ask for the heap. */
  private boolean fits(Class<?> type, long length) {
    if (type != null && length > 0) {
      Class<?> element = type.getComponentType();
      boolean isWide = element == double.class || element == long.class;
      // A hash table announces up to a few slots for each entry.
      unclaimedBytes -= isWide ? 8 * length : element.isPrimitive() ? length : length / 4;
    }
    return unclaimedBytes >= 0;
  }

  @Override
  protected Class<?> resolveClass(ObjectStreamClass saved) throws IOException, ClassNotFoundException {
    Class<?> found = find(saved.getName());
    if (found.getName().startsWith("weka.") && hasChanged(saved, found)) {
      changed.add(found.getName());
    }
    return found;
  }

  /** A package's own libraries are known only to the loader of that package. */
  private Class<?> find(String name) throws ClassNotFoundException {
    loaders.add(WekaPackageClassLoaderManager.getWekaPackageClassLoaderManager().getLoaderForClass(name));
    for (ClassLoader loader : loaders) {
      try {
        return Class.forName(name, false, loader);
      } catch (ClassNotFoundException | NoClassDefFoundError elsewhere) {
        continue;
      }
    }
    absent.add(name);
    throw new ClassNotFoundException(name);
  }

  private static boolean hasChanged(ObjectStreamClass saved, Class<?> found) {
    ObjectStreamClass current = ObjectStreamClass.lookupAny(found);
    return found.isInterface()
        || saved.getSerialVersionUID() != current.getSerialVersionUID()
        || !fieldNames(saved).equals(fieldNames(current));
  }

  private static Set<String> fieldNames(ObjectStreamClass type) {
    return Arrays.stream(type.getFields()).map(ObjectStreamField::getName).collect(Collectors.toSet());
  }
}
