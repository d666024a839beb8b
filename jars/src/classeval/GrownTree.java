package classeval;

import java.lang.reflect.Field;
import weka.classifiers.trees.J48;
import weka.classifiers.trees.j48.C45PruneableClassifierTree;
import weka.classifiers.trees.j48.ClassifierSplitModel;
import weka.classifiers.trees.j48.ClassifierTree;

/** An unpruned J48 tree that has kept its data, of which WEKA prunes copies. */
public final class GrownTree {
  private final Field root = Fields.open(J48.class, "m_root");
  private final Field split = Fields.open(ClassifierTree.class, "m_localModel");
  private final Field sons = Fields.open(ClassifierTree.class, "m_sons");
  private final Field[] shared = {
    Fields.open(ClassifierTree.class, "m_isLeaf"),
    Fields.open(ClassifierTree.class, "m_isEmpty"),
    Fields.open(ClassifierTree.class, "m_train"),
  };
  private final ClassifierTree tree;

  public GrownTree(J48 unpruned) throws ReflectiveOperationException {
    tree = (ClassifierTree) root.get(unpruned);
  }

  /** Gives the untrained model the tree that its own pruning options lead to. */
  public void pruneInto(J48 model) throws Exception {
    C45PruneableClassifierTree copy = copy(tree, model);
    copy.prune();
    root.set(model, copy);
  }

  private C45PruneableClassifierTree copy(ClassifierTree node, J48 model) throws Exception {
    C45PruneableClassifierTree copy =
        new C45PruneableClassifierTree(
            null, true, model.getConfidenceFactor(), model.getSubtreeRaising(), false, false);
    for (Field field : shared) {
      field.set(copy, field.get(node));
    }
    // Pruning replaces a split's distribution but never alters one, so a shallow clone will do.
    split.set(copy, ((ClassifierSplitModel) split.get(node)).clone());
    ClassifierTree[] below = (ClassifierTree[]) sons.get(node);
    if (below != null) {
      ClassifierTree[] copies = new ClassifierTree[below.length];
      for (int i = 0; i < below.length; i++) {
        copies[i] = copy(below[i], model);
      }
      sons.set(copy, copies);
    }
    return copy;
  }
}
