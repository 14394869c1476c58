"""All computation: file -> Table -> (Recipe) -> Space -> Segmentation."""
