pytest_plugins = ["scrubjay.testing"]
