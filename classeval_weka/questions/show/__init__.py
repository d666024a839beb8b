"""`show`: a trained model as text and as a picture."""
