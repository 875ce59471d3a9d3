"""Settings of Spring Boot that open an application's insides to strangers."""
