import paramiko


def upload_payroll():
    with paramiko.SSHClient() as client:
        client.load_system_host_keys()
        client.set_missing_host_key_policy(paramiko.RejectPolicy())
        client.connect("sftp.example.com", username="payroll")
        with client.open_sftp() as transfer:
            transfer.put("/srv/payroll/current.csv", "incoming/current.csv")
