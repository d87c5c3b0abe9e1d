"""RabbitMQ, as the three services use it."""
