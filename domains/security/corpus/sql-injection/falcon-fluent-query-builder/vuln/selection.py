class Selection:
    def __init__(self, table):
        self.table = table
        self.clauses = []
        self.values = []

    def where(self, clause, *values):
        self.clauses.append(clause)
        self.values.extend(values)
        return self

    def run(self, connection):
        statement = f"SELECT number FROM {self.table} WHERE " + " AND ".join(self.clauses)
        return connection.execute(statement, self.values).fetchall()
