from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_suspensions_and_the_log")]
    operations = [
        migrations.CreateModel(
            "Badge",
            [
                ("id", models.BigAutoField(primary_key=True)),
                ("user", models.ForeignKey("accounts.User", models.CASCADE)),
                ("picture", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            "Count", [("id", models.BigAutoField(primary_key=True)), ("badges", models.IntegerField())]
        ),
    ]
