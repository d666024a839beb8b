package classeval;

import java.lang.reflect.Field;
import weka.classifiers.trees.J48;
import weka.classifiers.trees.j48.C45ModelSelection;
import weka.classifiers.trees.j48.C45PruneableClassifierTree;
import weka.classifiers.trees.j48.ClassifierTree;
import weka.classifiers.trees.j48.ModelSelection;
import weka.classifiers.trees.j48.PruneableClassifierTree;
import weka.core.Instance;
import weka.core.Instances;

/** Lets WEKA grow and prune a J48 tree whose splits {@link TreeSplits} chooses. */
public final class TreeTrainer {
  /** There is a table of n log n up to the total weight. */
  private static final double MOST_WEIGHT = 10_000_000;

  private TreeTrainer() {}

  /**
   * Leaves the model as buildClassifier would. False, with nothing done, if a value is missing or a
   * weight is a fraction.
   */
  public static boolean train(J48 model, Instances training) throws Exception {
    if (training.sumOfWeights() > MOST_WEIGHT || !training.stream().allMatch(TreeTrainer::isWhole)) {
      return false;
    }
    model.getCapabilities().testWithFail(training);
    ClassifierTree root = untrainedRoot(model, new TreeSplits(model, training));
    root.buildClassifier(TreeSplits.numbered(training));
    ModelSelection wekasOwn =
        new C45ModelSelection(
            model.getMinNumObj(), null, model.getUseMDLcorrection(), model.getDoNotMakeSplitPointActualValue());
    setEverywhere(root, Fields.open(ClassifierTree.class, "m_toSelectModel"), wekasOwn);
    Fields.open(J48.class, "m_root").set(model, root);
    return true;
  }

  private static boolean isWhole(Instance row) {
    // WEKA does not count the class as a missing value.
    return !row.hasMissingValue() && row.weight() >= 0 && row.weight() == (int) row.weight();
  }

  private static ClassifierTree untrainedRoot(J48 model, ModelSelection splits) throws Exception {
    boolean prunes = !model.getUnpruned();
    boolean forgets = !model.getSaveInstanceData();
    if (model.getReducedErrorPruning()) {
      return new PruneableClassifierTree(splits, prunes, model.getNumFolds(), forgets, model.getSeed());
    }
    return new C45PruneableClassifierTree(
        splits, prunes, model.getConfidenceFactor(), model.getSubtreeRaising(), forgets, model.getCollapseTree());
  }

  private static void setEverywhere(ClassifierTree node, Field field, Object value) throws Exception {
    field.set(node, value);
    if (node.getSons() != null) {
      for (ClassifierTree son : node.getSons()) {
        setEverywhere(son, field, value);
      }
    }
  }
}
