makhos_layer(book USES rules)
