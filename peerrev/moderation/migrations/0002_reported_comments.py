import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("desk", "0001_initial"),
        ("labs", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="ReportedComment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                ("removed_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="report",
            name="report_has_one_target",
        ),
        migrations.AlterField(
            model_name="report",
            name="ground",
            field=models.CharField(
                choices=[
                    ("offensive", "It is offensive"),
                    ("private", "It reveals someone’s private details"),
                    ("garbled", "It is garbled or shown wrongly"),
                    ("stuffed", "It is written to move a word’s price"),
                    ("miscounted", "It counts the wrong papers, or repeats another word"),
                    ("rigged", "Its price is being rigged"),
                    ("handle", "The handle is offensive, or poses as someone"),
                    ("cheating", "They are cheating, as with spare accounts"),
                    ("spam", "It is spam"),
                    ("other", "Something else"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="reportedcomment",
            name="author",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="reportedcomment",
            name="original",
            field=models.OneToOneField(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="labs.comment"
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="comment",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="reports",
                to="desk.reportedcomment",
            ),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("comment", None), ("paper__isnull", False), ("player", None), ("word", None)),
                    models.Q(("comment", None), ("paper", None), ("player", None), ("word__isnull", False)),
                    models.Q(("comment", None), ("paper", None), ("player__isnull", False), ("word", None)),
                    models.Q(("comment__isnull", False), ("paper", None), ("player", None), ("word", None)),
                    _connector="OR",
                ),
                name="report_has_one_target",
            ),
        ),
    ]
